// What a complete load has to make of one table name, and which mismatches are no fault of the load.
import { kindOf } from "../../../emulator/metastore/objects/kinds.js";
import { overlapsBuriedWrite } from "../../compare/buried-writes.js";
import { dataGapAsOf, dataGapIn, isConstraintGap } from "../../compare/gaps.js";
import type { Mismatch } from "../../compare/mismatches.js";
import type { Span } from "../../history/history-clock.js";
import type { ObjectHistory } from "../../history/object-history.js";
import type { TableState } from "../../history/table-history.js";
import type { Link } from "../../links/link.js";
import { readAlike } from "../../snapshot/definition.js";
import { fingerprintOfParts, type PartitionSnapshot } from "../../snapshot/snapshot.js";
import type { Exemption } from "../../verdicts/exemptions.js";

export interface Expectation {
  readonly expected: TableState | undefined;
  readonly actual: TableState | undefined;
  /** The source's event as of which `expected` holds. */
  readonly eventId: number;
  /** In place of the usual search for a cause. */
  readonly cause?: string;
  exempt(mismatch: Mismatch): Exemption | undefined;
}

/** The spans of the source's clock whose changes the replica may have in part, each with the reason. */
function partlyLoadedSpans(link: Link, name: string, expected: TableState | undefined): [Exemption, Span][] {
  const { dump, source } = link;
  const { at, eventId } = dump.due;
  const spans: [Exemption, Span][] = [];
  const to = Math.max(at, link.overlapOf(name, expected)?.end.at ?? 0);
  if (to > at) spans.push(["bootstrap-overlap", { from: at, to }]);
  // A statement may change several things at once, and log them one by one.
  const runStart = source.clock.runStartOf(eventId + 1);
  if (dump.isCutShort && runStart <= eventId)
    spans.push(["cut-statement", { from: source.clock.asOfEvent(runStart - 1), to: at }]);
  // The middle of a chain shows files that it has not logged for as long as a load into it is unfinished.
  const upstream = link.sourceDatabase.loads.findLast(({ from }) => from < at);
  if (upstream && upstream.to > at) spans.push(["unfinished-load", { from: upstream.from, to: at }]);
  return spans;
}

/** Whether the directory has been where the dump found it, under the same name and definition, ever since. */
function hasStayed({ dump }: Link, { history, table }: TableState, name: string): boolean {
  const isSameTable = !history.isDropped && !history.definitions.wasRenamedAfter(dump.due.eventId);
  return isSameTable && readAlike(history.table, table) && (history.directory(name)?.placedAt ?? 0) <= dump.due.at;
}

/** A load copies an external directory from the live source, so it brings the rows of its own time, not the dump's. */
function withRowsAtLoad(link: Link, state: TableState): TableState {
  const { history } = state;
  if (history.state === state) return state;
  const atLoad = (part: PartitionSnapshot): PartitionSnapshot => {
    const now = hasStayed(link, state, part.name) ? history.part(part.name) : undefined;
    return now ? { ...now, files: now.files, partition: part.partition } : part;
  };
  const parts = state.parts().map(atLoad);
  return { ...state, rowsFingerprint: fingerprintOfParts(parts), parts: () => parts };
}

function exemptionFor(link: Link, name: string, expected: TableState | undefined): Expectation["exempt"] {
  let spans: [Exemption, Span][] | undefined;
  return ({ kind, directory: directoryName, constraint }) => {
    spans ??= partlyLoadedSpans(link, name, expected);
    const directory = directoryName === undefined ? undefined : expected?.history.directory(directoryName);
    const partlyLoaded = spans.find(
      ([, span]) => link.sourceDatabase.wasRedefined(name, span) || directory?.changedIn(span),
    );
    if (partlyLoaded || !expected) return partlyLoaded?.[0];
    if (constraint)
      return isConstraintGap(link, expected.history, constraint, link.dump.due.eventId) ? "not-replicated" : undefined;
    if (directoryName === undefined) return undefined;
    if (kind === "rows" && overlapsBuriedWrite(link, name, expected.history, directoryName)) return "bootstrap-overlap";
    if (kind === "rows" && link.rules.isMirrored(expected.table)) {
      if (link.dump.scope.lacksExternalData) return "metadata-only";
      const isSettled = hasStayed(link, expected, directoryName) && !directory?.firstChangeAfter(link.mirroredAt);
      return isSettled ? undefined : "changed-since-dump";
    }
    return dataGapIn(link, expected, directoryName, kind === "rows" ? directory?.partAt(link.dump.due.at) : undefined);
  };
}

/** A table that turns external leaves the scope of a dump without external tables. Its copy must keep its rows. */
function afterTurningExternal(link: Link, name: string, { history }: TableState): Expectation | "out-of-scope" {
  const { dump, sourceDatabase, replicaDatabase } = link;
  const eventId = history.definitions.turnedExternalAtId ?? 0;
  const expected = sourceDatabase.asOfEvent(name, eventId);
  const isInDump = !dump.scope.isBootstrap && eventId > dump.fromId && eventId <= dump.due.eventId;
  const actual = replicaDatabase.now(name);
  if (!isInDump || expected?.history !== history || !actual || link.overlapOf(name, expected)) return "out-of-scope";
  const at = link.source.clock.asOfEvent(eventId);
  const asManaged = { ...expected, table: { ...expected.table, tableType: "MANAGED_TABLE" as const } };
  return {
    expected,
    actual,
    eventId,
    cause: "The table turned external, which this dump leaves out. So no load will copy its files again.",
    exempt({ kind, directory: directoryName = "" }) {
      const directory = history.directory(directoryName);
      if (kind !== "rows" || !directory || directory.placedAt > at) return "out-of-scope";
      return dataGapAsOf(link, asManaged, directoryName, eventId);
    },
  };
}

/** Undefined if neither side has a table of this name. */
export function expectationFor(link: Link, name: string): Expectation | "out-of-scope" | undefined {
  const { scope, due } = link.dump;
  const [state, actual] = [link.sourceDatabase.asOfClock(name, due.at), link.replicaDatabase.now(name)];
  if (!state && !actual) return undefined;
  const original = link.sourceDatabase.namedBetween(name, 0, due.eventId).at(-1);
  // The source's kind decides the scope, since a load may have converted the copy.
  const { table } = state ?? original ?? (actual as TableState);
  if (!scope.coversKindOf(table)) {
    return state && scope.coversName(name) && kindOf(table) === "external"
      ? afterTurningExternal(link, name, state)
      : "out-of-scope";
  }
  // Outside the patterns, the replica may have tables of its own, but none of the source's.
  if (!scope.coversName(name) && !(actual && original)) return "out-of-scope";
  // After a fail-back the old source keeps each table that no dump has covered, even if the new source once had its name.
  const isKept =
    actual && link.bootstrap?.scope.failback && !link.dumps.some((dump) => dump.scope.covers(actual.table));
  if (isKept && !(state && scope.coversName(name))) return "out-of-scope";
  const inScope = scope.coversName(name) ? state : undefined;
  const expected = inScope && link.rules.isMirrored(inScope.table) ? withRowsAtLoad(link, inScope) : inScope;
  return { expected, actual, eventId: due.eventId, exempt: exemptionFor(link, name, expected) };
}

/** A function or the database itself as of the dump's last event. `dumped` is what it was when the dump ended. */
export function objectAsOfDump<T>(
  { dump }: Link,
  history: ObjectHistory<T> | undefined,
  dumped: T | undefined,
): T | undefined {
  const { due, end } = dump;
  return history?.changedBetween(due.eventId, end.eventId) ? history.asOf(due.eventId)?.value : dumped;
}

/** Whether the bootstrap may have copied a version of it that no load has reached yet. */
export function isObjectInOverlap({ dump, bootstrap }: Link, history: ObjectHistory<unknown> | undefined): boolean {
  return history?.changedBetween(dump.due.eventId, bootstrap?.end.eventId ?? 0) ?? false;
}
