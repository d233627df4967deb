import { IdSet } from "../../../collections/id-set.js";
import { HiveException } from "../../values/errors.js";
import type { AcidFormatName } from "../../versions/profile.js";

const NO_OPEN_ID = "9223372036854775807";

export type UncommittedState = "o" | "a";

/** Transaction ids, or one table's write ids. */
export interface Uncommitted {
  readonly open: IdSet;
  readonly aborted: IdSet;
}

/** Hive's ValidTxnList. An id up to the high-water mark that is neither open nor aborted counts as committed. */
export interface TxnSnapshot extends Uncommitted {
  readonly highWatermark: number;
}

export function stateIn({ open, aborted }: Uncommitted, id: number): UncommittedState | undefined {
  return open.has(id) ? "o" : aborted.has(id) ? "a" : undefined;
}

export function withState(
  { open, aborted }: Uncommitted,
  id: number,
  state: UncommittedState | undefined,
): Uncommitted {
  return {
    open: state === "o" ? open.with(id) : open.without(id),
    aborted: state === "a" ? aborted.with(id) : aborted.without(id),
  };
}

/** The ids from `min` to `max` whose states differ. An id may come twice. */
export function changedIds(a: Uncommitted, b: Uncommitted, min: number, max: number): number[] {
  const changed = (one: IdSet, other: IdSet): number[] =>
    one === other ? [] : one.between(min, max).differenceFrom(other.between(min, max));
  return [...changed(a.open, b.open), ...changed(a.aborted, b.aborted)];
}

/** Hive's ValidWriteIdList: which of one table's write ids a reader may see. */
export class ValidWriteIds {
  /** Both are at most the high-water mark. */
  readonly open: IdSet;
  readonly aborted: IdSet;

  constructor(
    readonly highWatermark: number,
    open: Iterable<number> = IdSet.EMPTY,
    aborted: Iterable<number> = IdSet.EMPTY,
    /** The format in which the list's reader takes the files to be. A list that is only stored or sent needs none. */
    readonly acidFormat: AcidFormatName = "acid-v2",
    /** The reader's transactions, where compactions run in one. Without them, it sees every compaction. */
    readonly txns?: TxnSnapshot,
  ) {
    this.open = IdSet.from(open);
    this.aborted = IdSet.from(aborted);
  }

  /** Reads `db.t:hwm:minOpen:open:aborted`. */
  static parse(text: string): ValidWriteIds {
    const match = /^[^:]*:(\d+):\d+:((?:\d+(?:,\d+)*,?)?):((?:\d+(?:,\d+)*,?)?)$/.exec(text);
    if (!match) throw new HiveException(`Invalid write id list: ${text}`);
    const ids = (list: string | undefined): number[] => (list?.match(/\d+/g) ?? []).map(Number);
    return new ValidWriteIds(Number(match[1]), ids(match[2]), ids(match[3]));
  }

  get minOpen(): number {
    return this.open.lowest ?? Number.POSITIVE_INFINITY;
  }

  isValid(writeId: number): boolean {
    return writeId <= this.highWatermark && !stateIn(this, writeId);
  }

  anyValid(minWriteId: number, maxWriteId: number): boolean {
    for (let id = minWriteId; id <= Math.min(maxWriteId, this.highWatermark); id++) {
      if (!stateIn(this, id)) return true;
    }
    return false;
  }

  allAborted(minWriteId: number, maxWriteId: number): boolean {
    return this.aborted.between(minWriteId, maxWriteId).size === maxWriteId - minWriteId + 1;
  }

  /** Whether some id of the range is open, aborted or above the high-water mark. */
  anyInvalid(minWriteId: number, maxWriteId: number): boolean {
    const hasSome = (ids: IdSet): boolean => ids.between(minWriteId, maxWriteId).size > 0;
    return maxWriteId > this.highWatermark || hasSome(this.open) || hasSome(this.aborted);
  }

  /** Whether every write id up to `limit` is in the same state in both lists. */
  agreesWith(other: ValidWriteIds, limit = Number.POSITIVE_INFINITY): boolean {
    const isSameMark = Math.min(limit, this.highWatermark) === Math.min(limit, other.highWatermark);
    return isSameMark && changedIds(this, other, 0, limit).length === 0;
  }

  /** How the reader sees the transaction of a compaction. A directory that names none is as good as committed. */
  stateOfCompaction(txnId: number | undefined): "committed" | "open" | "aborted" {
    const { txns } = this;
    if (txnId === undefined || !txns) return "committed";
    const state = txnId > txns.highWatermark ? "o" : stateIn(txns, txnId);
    return state === undefined ? "committed" : state === "o" ? "open" : "aborted";
  }

  /** A compacted base holds every committed id up to its own, so none of those may be open. */
  isValidCompactedBase(writeId: number): boolean {
    return writeId <= this.highWatermark && writeId < this.minOpen;
  }

  /** `hwm:minOpen:open:aborted`. Hive puts the table's name before it. */
  toString(): string {
    return `${this.highWatermark}:${this.open.lowest ?? NO_OPEN_ID}:${this.open}:${this.aborted}`;
  }
}
