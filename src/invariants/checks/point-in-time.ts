// The tables that are transactional on both sides show, all together, the columns and rows that the
// source had at one of two moments: the replica's status, or the next dumped event, which a load may
// have applied and not yet stamped. Missing tables and empty partitions are left to converges.
import { isTransactional } from "../../emulator/metastore/kinds.js";
import { causeOf } from "../causes.js";
import { describeDifference } from "../difference.js";
import type { TableState } from "../history/table-history.js";
import type { Changes, Link } from "../link.js";
import type { LinkCheck, Report } from "./check.js";

export class PointInTime implements LinkCheck {
  /** The moments that the replica matched at the last look, earliest first. None if that is unknown. */
  moments: readonly number[] = [];
  /** The tables that may differ from the source at either moment. All others match at both. */
  private readonly suspects = new Set<string>();
  private readonly harmed = new Set<string>();
  private window: readonly [position: number, next: number] | undefined;
  private isTorn = false;

  constructor(
    private readonly link: Link,
    private readonly report: Report,
  ) {}

  look(changes: Changes): void {
    const { link, suspects, harmed } = this;
    const { position } = link;
    this.moments = [];
    if (link.lacksData) return;
    for (const name of changes.keys()) suspects.add(name);
    if (position === undefined) return;
    const next = link.nextAfter(position);
    this.moveWindow(position, next);

    let [behind, ahead]: (string | undefined)[] = [];
    for (const name of suspects) {
      const [then, soon] = [this.expected(name, position), this.expected(name, next)];
      const [fitsPosition, fitsNext] = [this.fits(name, then), this.fits(name, soon)];
      if (fitsPosition === fitsNext) suspects.delete(name);
      if (fitsPosition && fitsNext) harmed.delete(name);
      else if (harmed.has(name)) continue;
      else if (fitsPosition) behind = name;
      else if (fitsNext) ahead = name;
      else this.reportTable(name, position, `at event ${position}${next > position ? ` or ${next}` : ""}`);
    }
    const wasTorn = this.isTorn;
    this.isTorn = behind !== undefined && ahead !== undefined;
    if (behind !== undefined && this.isTorn && !wasTorn) {
      this.reportTable(behind, next, `at event ${next}, which ${ahead} already shows`);
    }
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

  /** Undefined where the replica's table is held to nothing. */
  private expected(name: string, eventId: number): TableState | undefined {
    const state = this.link.sourceDatabase.asOfEvent(name, eventId);
    if (!state || state.isExcused || !isTransactional(state.table)) return undefined;
    return this.link.dump.coversName(name) && this.link.hasJoined(name, state.history) ? state : undefined;
  }

  private fits(name: string, expected: TableState | undefined): boolean {
    const actual = this.link.replicaDatabase.now(name);
    if (!expected || !actual || !isTransactional(actual.table)) return true;
    return actual.rowsFingerprint === expected.rowsFingerprint && actual.columns === expected.columns;
  }

  private reportTable(name: string, eventId: number, when: string): void {
    const { link } = this;
    const expected = this.expected(name, eventId) as TableState;
    const actual = link.replicaDatabase.now(name) as TableState;
    const difference = describeDifference(expected.columns === actual.columns ? "rows" : "columns", expected, actual);
    this.harmed.add(name);
    this.report({
      invariant: "point-in-time",
      table: `${link.name}.${name}`,
      message: `On ${link.replica.cluster.name} it ${difference.predicate}, against ${link.source.cluster.name} ${when}.`,
      cause: causeOf(link, difference, expected.history, actual.history),
      rows: difference.rows,
    });
  }
}
