// Describes each replica database at one moment: how far it lags, and how its tables differ from its source's.
// The links, their scopes and what counts as a difference are the checker's, so the page agrees with the report.
import type { Cluster } from "../../emulator/cluster/cluster.js";
import { canBeLoaded } from "../../invariants/compare/exposure.js";
import { lagEventsOf } from "../../invariants/compare/health.js";
import { describeMismatches, mismatchesOf } from "../../invariants/compare/mismatches.js";
import type { Dump } from "../../invariants/links/dump.js";
import type { Link } from "../../invariants/links/link.js";
import type { Links } from "../../invariants/links/links.js";
import { haveOneDefinition, layoutOf } from "../../invariants/snapshot/definition.js";
import { plus } from "../../invariants/snapshot/fingerprint.js";
import type { FullTableSnapshot, PartitionSnapshot, TableSnapshot } from "../../invariants/snapshot/snapshot.js";
import type { ClusterSnapshotter } from "./cluster-snapshotter.js";
import type { DifferenceView, LinkView } from "./recording.js";

const MAX_DIFFERING_ROWS = 20;

/** Changes when a constraint is added or dropped, and when the table that one refers to is renamed. */
const CONSTRAINTS_VERSION = `SELECT group_concat(CONSTRAINT_NAME || ' ' || TBL_NAME)
  FROM KEY_CONSTRAINTS CROSS JOIN TBLS ON TBL_ID = PARENT_TBL_ID`;

/** The comparisons of one link's tables, by name. They hold while the dump and both sides' constraints stay. */
interface Comparisons {
  readonly dump: Dump;
  readonly constraintsVersion: string;
  readonly byName: Map<string, Comparison>;
}

interface Comparison {
  readonly expected: TableSnapshot | undefined;
  readonly actual: TableSnapshot | undefined;
  readonly difference: DifferenceView | undefined;
}

export class LinkSnapshotter {
  private readonly comparisons = new WeakMap<Link, Comparisons>();
  private readonly layouts = new WeakMap<PartitionSnapshot, number>();

  constructor(
    private readonly links: Links,
    private readonly clusters: ReadonlyMap<string, ClusterSnapshotter>,
  ) {}

  /** The clusters' snapshotters must have taken the same moment. */
  take(): LinkView[] {
    return this.links.all().map((link) => {
      const route = {
        from: link.source.cluster.name,
        database: link.sourceDatabase.name,
        to: link.replica.cluster.name,
        into: link.name,
      };
      return { name: `${route.to}.${route.into}`, ...route, lag: lagEventsOf(link), differences: this.compare(link) };
    });
  }

  private compare(link: Link): DifferenceView[] {
    const source = this.clusters.get(link.source.cluster.name)?.tablesOf(link.sourceDatabase.name);
    const replica = this.clusters.get(link.replica.cluster.name)?.tablesOf(link.name);
    const { byName } = this.comparisonsOf(link);
    return [...new Set([...(source?.keys() ?? []), ...(replica?.keys() ?? [])])].flatMap((name) => {
      const [expected, actual] = [source?.get(name), replica?.get(name)];
      const last = byName.get(name);
      if (last && last.expected === expected && last.actual === actual) return last.difference ?? [];
      const isKnown = last && this.areAlike(last.expected, expected) && this.areAlike(last.actual, actual);
      const difference = isKnown ? last.difference : this.differenceOf(link, name, expected, actual);
      byName.set(name, { expected, actual, difference });
      return difference ?? [];
    });
  }

  private comparisonsOf(link: Link): Comparisons {
    const { dump, source, replica } = link;
    const constraintsVersion = [source, replica]
      .map(({ cluster }) => cluster.backend.value(CONSTRAINTS_VERSION))
      .join();
    let comparisons = this.comparisons.get(link);
    if (comparisons?.dump !== dump || comparisons.constraintsVersion !== constraintsVersion) {
      comparisons = { dump, constraintsVersion, byName: new Map() };
      this.comparisons.set(link, comparisons);
    }
    return comparisons;
  }

  /** A table is read again at each step of a write, and most of those steps change nothing that is compared. */
  private areAlike(before?: TableSnapshot, now?: TableSnapshot): boolean {
    if (before === now || !before || !now) return before === now;
    return (
      before.rowsFingerprint === now.rowsFingerprint &&
      before.partitionsFingerprint === now.partitionsFingerprint &&
      haveOneDefinition(before.table, now.table) &&
      this.layoutOf(before) === this.layoutOf(now)
    );
  }

  private differenceOf(
    link: Link,
    name: string,
    source?: TableSnapshot,
    copy?: TableSnapshot,
  ): DifferenceView | undefined {
    const expected = source && this.complete(source, link.source.cluster);
    const actual = copy && this.complete(copy, link.replica.cluster);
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

  private complete(snapshot: TableSnapshot, { catalog }: Cluster): FullTableSnapshot {
    return {
      ...snapshot,
      constraints: catalog.constraints.list(snapshot.table),
      layoutFingerprint: this.layoutOf(snapshot),
    };
  }

  private layoutOf(snapshot: TableSnapshot): number {
    return snapshot.parts().reduce((sum, part) => {
      const layout = this.layouts.get(part) ?? layoutOf(snapshot.table, part);
      this.layouts.set(part, layout);
      return plus(sum, layout);
    }, 0);
  }
}
