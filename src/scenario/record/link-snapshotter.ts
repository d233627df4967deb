// Describes each replica database at one moment: how far it lags, and how its tables differ from its source's.
// The links, their scopes and what counts as a difference are the checker's, so the page agrees with the report.
import { byName, putSorted, removeSorted } from "../../collections/sorted-list.js";
import { canBeLoaded } from "../../invariants/compare/exposure.js";
import { lagEventsOf } from "../../invariants/compare/health.js";
import { describeMismatches, mismatchesOf } from "../../invariants/compare/mismatches.js";
import type { Dump } from "../../invariants/links/dump.js";
import type { Link } from "../../invariants/links/link.js";
import type { Links } from "../../invariants/links/links.js";
import type { FullTableSnapshot } from "../../invariants/snapshot/snapshot.js";
import type { ClusterSnapshotter } from "./cluster-snapshotter.js";
import type { DifferenceView, LinkView } from "./recording.js";

const MAX_DIFFERING_ROWS = 20;

/** The comparisons of one link's tables. They hold while its dump stays. */
interface Comparisons {
  readonly dump: Dump;
  readonly byName: Map<string, Comparison>;
  /** A change replaces the list, since earlier views hold it. */
  differences: readonly DifferenceView[];
}

interface Comparison {
  readonly expected: FullTableSnapshot | undefined;
  readonly actual: FullTableSnapshot | undefined;
}

function differenceOf(link: Link, name: string, { expected, actual }: Comparison): DifferenceView | undefined {
  const mismatches = mismatchesOf(expected, actual, link.rules);
  if (mismatches.length === 0) return undefined;
  const { predicate, rows } = describeMismatches(mismatches, expected, actual);
  return {
    name,
    predicate,
    isOutOfScope: expected !== undefined && !canBeLoaded(link, expected.table, mismatches),
    missing: rows?.missing.slice(0, MAX_DIFFERING_ROWS) ?? [],
    unexpected: rows?.unexpected.slice(0, MAX_DIFFERING_ROWS) ?? [],
  };
}

export class LinkSnapshotter {
  /** Of the links at the last moment. */
  private comparisons = new Map<Link, Comparisons>();

  constructor(
    private readonly links: Links,
    private readonly clusters: ReadonlyMap<string, ClusterSnapshotter>,
  ) {}

  /** The clusters' snapshotters must have taken the same moment, and no other since the last call. */
  take(): LinkView[] {
    this.comparisons = new Map(this.links.all().map((link) => [link, this.compare(link)]));
    return [...this.comparisons].map(([link, { differences }]) => {
      const route = {
        from: link.source.cluster.name,
        database: link.sourceDatabase.name,
        to: link.replica.cluster.name,
        into: link.name,
      };
      return { name: `${route.to}.${route.into}`, ...route, lag: lagEventsOf(link), differences };
    });
  }

  private compare(link: Link): Comparisons {
    const { dump } = link;
    const source = this.clusters.get(link.source.cluster.name) as ClusterSnapshotter;
    const replica = this.clusters.get(link.replica.cluster.name) as ClusterSnapshotter;
    const originals = source.history.database(link.sourceDatabase.name);
    const copies = replica.history.database(link.name);
    const known = this.comparisons.get(link);
    const comparisons: Comparisons = known?.dump === dump ? known : { dump, byName: new Map(), differences: [] };
    const names =
      comparisons === known
        ? [...source.changedIn(originals.name), ...replica.changedIn(copies.name)]
        : [...originals.names(), ...copies.names()];
    let differences: DifferenceView[] | undefined;
    for (const name of names) {
      const [last, now] = [comparisons.byName.get(name), { expected: originals.now(name), actual: copies.now(name) }];
      if (last && last.expected === now.expected && last.actual === now.actual) continue;
      comparisons.byName.set(name, now);
      differences ??= [...comparisons.differences];
      const difference = differenceOf(link, name, now);
      if (difference) putSorted(differences, difference, byName);
      else removeSorted(differences, { name }, byName);
    }
    comparisons.differences = differences ?? comparisons.differences;
    return comparisons;
  }
}
