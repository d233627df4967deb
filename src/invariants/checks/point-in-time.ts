// The tables that are transactional on both sides show, all together, the columns and rows that the
// source had at one of two moments: the replica's status, or the event that a load may have applied
// and not yet stamped. Hive's DDL is not transactional, so missing tables and empty partitions are
// left to converges.
import { isTransactional } from "../../emulator/metastore/objects/kinds.js";
import { causeOf } from "../compare/causes.js";
import { dataGapIn } from "../compare/gaps.js";
import type { TableState } from "../history/table-history.js";
import type { Changes, Link } from "../links/link.js";
import { describeDifference } from "../snapshot/difference.js";
import { minus } from "../snapshot/fingerprint.js";
import type { PartitionSnapshot } from "../snapshot/snapshot.js";
import type { Exemption } from "../verdicts/exemptions.js";
import type { Judge } from "../verdicts/verdicts.js";
import { type LinkCheck, subjectOf } from "./check.js";

/** A table of the replica that differs from the source at one moment, less the directories that are exempt. */
interface Divergence {
  readonly expected: TableState;
  readonly actual: TableState;
  /** Stays the same for as long as the same rows are wrong, so that a lasting harm is reported once. */
  readonly signature: string;
}

/** Undefined where the invariant says nothing of the table. */
type Comparison = "held" | Exemption | Divergence | undefined;

function isDivergence(comparison: Comparison): comparison is Divergence {
  return typeof comparison === "object";
}

export class PointInTime implements LinkCheck {
  /** The moments that the replica matched at the last look, earliest first. None if that is unknown. */
  moments: readonly number[] = [];
  /** The tables that may differ from the source at either moment. All others match at both. */
  private readonly suspects = new Set<string>();
  /** By table, the signatures of the harm that was reported, at both moments. */
  private readonly harms = new Map<string, readonly string[]>();
  private window: readonly [position: number, next: number] | undefined;
  /** One table shows the earlier moment while another shows the later one. */
  private isTorn = false;

  constructor(
    private readonly link: Link,
    private readonly judge: Judge,
  ) {}

  look(changes: Changes): void {
    const { link, judge, suspects, harms } = this;
    const { position } = link;
    this.moments = [];
    for (const name of changes.keys()) suspects.add(name);
    if (position === undefined) return;
    const next = link.nextAfter(position);
    this.moveWindow(position, next);

    let behind: [string, Divergence] | undefined;
    let ahead: string | undefined;
    for (const name of suspects) {
      const atPosition = this.compare(name, position);
      const atNext = next === position ? atPosition : this.compare(name, next);
      if (isDivergence(atPosition) === isDivergence(atNext)) suspects.delete(name);
      if (isDivergence(atPosition) && isDivergence(atNext)) {
        const signatures = [atPosition.signature, atNext.signature];
        const isKnown = harms.get(name)?.some((signature) => signatures.includes(signature));
        harms.set(name, signatures);
        if (isKnown) judge.skipped("already-reported");
        else this.report(name, atPosition, `at event ${position}${next > position ? ` or ${next}` : ""}`);
      } else if (isDivergence(atPosition) || isDivergence(atNext)) {
        if (harms.has(name)) continue;
        if (isDivergence(atNext)) behind = [name, atNext];
        else ahead = name;
      } else {
        harms.delete(name);
        if (atPosition === "held") judge.held();
        else if (atPosition) judge.skipped(atPosition);
      }
    }
    const wasTorn = this.isTorn;
    this.isTorn = behind !== undefined && ahead !== undefined;
    if (behind && this.isTorn && !wasTorn) this.report(...behind, `at event ${next}, which ${ahead} already shows`);
    if (link.isInOverlapOf(link.bootstrap)) return;
    this.moments = [...(ahead === undefined ? [position] : []), ...(behind === undefined ? [next] : [])];
  }

  private moveWindow(position: number, next: number): void {
    const [oldPosition, oldNext] = this.window ?? [position, position];
    const isSame = this.window !== undefined && oldPosition === position && oldNext === next;
    this.window = [position, next];
    if (isSame) return;
    const changed = this.link.sourceDatabase.changedBetween(Math.min(oldPosition, position), Math.max(oldNext, next));
    for (const name of changed) this.suspects.add(name);
  }

  private compare(name: string, eventId: number): Comparison {
    const { link } = this;
    const { scope } = link.dump;
    const [expected, actual] = [link.sourceDatabase.asOfEvent(name, eventId), link.replicaDatabase.now(name)];
    if (!expected || !actual || !isTransactional(expected.table) || !isTransactional(actual.table)) return undefined;
    if (!scope.covers(expected.table)) return "out-of-scope";
    if (scope.isMetadataOnly) return "metadata-only";
    if (link.overlapOf(name, expected)) return "bootstrap-overlap";
    if (actual.columns !== expected.columns) return { expected, actual, signature: actual.columns };
    if (actual.rowsFingerprint === expected.rowsFingerprint) return "held";
    const hasGaps = expected.unlogged.length > 0 || link.metadataOnlySpans.length > 0;
    if (hasGaps) return this.compareByDirectory(expected, actual);
    return { expected, actual, signature: String(minus(expected.rowSum, actual.rowSum)) };
  }

  /** Compares each directory on its own, so that a gap in one does not excuse the others. */
  private compareByDirectory(expected: TableState, actual: TableState): Comparison {
    const byName = (state: TableState): Map<string, PartitionSnapshot> =>
      new Map(state.parts().map((part) => [part.name, part]));
    const [wanted, found] = [byName(expected), byName(actual)];
    let exemption: Exemption | undefined;
    const differing = [...new Set([...wanted.keys(), ...found.keys()])].filter((name) => {
      if ((wanted.get(name)?.fingerprint ?? 0) === (found.get(name)?.fingerprint ?? 0)) return false;
      const gap = dataGapIn(this.link, expected, name, wanted.get(name));
      exemption ??= gap;
      return !gap;
    });
    if (differing.length === 0) return exemption;
    const confine = (state: TableState, parts: Map<string, PartitionSnapshot>): TableState => ({
      ...state,
      parts: () => differing.flatMap((name) => parts.get(name) ?? []),
    });
    const signature = differing
      .map((name) => minus(wanted.get(name)?.rowSum ?? 0, found.get(name)?.rowSum ?? 0))
      .join();
    return { expected: confine(expected, wanted), actual: confine(actual, found), signature };
  }

  private report(name: string, { expected, actual, signature }: Divergence, when: string): void {
    const { link } = this;
    if (!this.harms.has(name)) this.harms.set(name, [signature]);
    this.judge.violated(subjectOf(link, name), () => {
      const difference = describeDifference(expected.columns === actual.columns ? "rows" : "columns", expected, actual);
      return {
        table: `${link.name}.${name}`,
        message: `On ${link.replica.cluster.name} it ${difference.predicate}, against ${link.source.cluster.name} ${when}.`,
        cause: causeOf(link, difference, expected.history, actual.history),
        rows: difference.rows,
      };
    });
  }
}
