// The sentences and groupings that every form of the report shares.
import { groupBy } from "../../collections/group-by.js";
import { plural } from "../../collections/plural.js";
import { formatDuration } from "../../sim/duration.js";
import type { OutageFinding, Retention } from "../rehearsal/outage.js";
import type { StatementFinding } from "../rehearsal/script-changes.js";
import type { CheckReport } from "./check.js";
import { firstFew } from "./remarks.js";
import type { TableFinding, TableState } from "./tables.js";
import type { Standing, Verdict } from "./verdicts.js";

export const STANDINGS: Readonly<Record<Standing, { readonly label: string; readonly meaning: string }>> = {
  lost: { label: "losing data or protection", meaning: "They need action first." },
  unprotected: { label: "not replicated", meaning: "A failover would lack them." },
  "not-checked": { label: "not checked", meaning: "Their rows were not compared." },
  held: { label: "held", meaning: "The replica has their rows." },
};

export function titleOf({ from, via, to, tables }: CheckReport): string {
  const views = tables.filter(({ before }) => before.kind === "view").length;
  const objects = plural(tables.length - views, "table") + (views > 0 ? ` and ${plural(views, "view")}` : "");
  if (!to) return `${objects} on ${from}`;
  return `${objects}, upgraded from ${from}${via.map((version) => ` through ${version}`).join("")} to ${to}`;
}

/** Tables with the same problem and remedy, which are then said once. */
export type Cause = Pick<TableFinding, "problem" | "departure" | "symptom" | "remedy"> & {
  readonly tables: readonly TableFinding[];
};

/** Worst first. */
export function byVerdict(tables: readonly TableFinding[]): { verdict: Verdict; count: number; causes: Cause[] }[] {
  return Array.from(
    groupBy(tables, ({ verdict }) => verdict),
    ([verdict, group]) => {
      const alike = groupBy(group, ({ problem, departure, remedy }) => JSON.stringify([problem, departure, remedy]));
      const causes = [...alike.values()].map((same) => ({ ...(same[0] as TableFinding), tables: same }));
      return { verdict, count: group.length, causes };
    },
  );
}

/** Such as "managed → external", or one word if the upgrade changes nothing. */
export function kindChange({ before, after }: TableFinding): string {
  return change(before.kind ?? "unknown", after && (after.kind ?? "unknown"));
}

export function replicationChange({ before, after }: TableFinding): string {
  const word = ({ replicated }: TableState): string => (replicated === null ? "unknown" : replicated ? "yes" : "no");
  return change(word(before), after && word(after));
}

function change(before: string, after: string | null): string {
  return after === null || after === before ? before : `${before} → ${after}`;
}

/** Nothing if every policy outlives the upgrade. */
export function bootstrapWarning({ newBootstraps }: CheckReport): { title: string; remarks: string[] } | undefined {
  const [first] = newBootstraps;
  if (!first) return undefined;
  return {
    title: `The upgrade stops the replication of ${plural(newBootstraps.length, "database")}`,
    remarks: [
      `The first run after it fails for ${firstFew(newBootstraps.map(({ database }) => database))}: ${first.problem}`,
      "Drop each replica database, and bootstrap again. Until then its tables are not protected. Before the replica's upgrade, abort the transactions that replication has left open there. The verdicts below suppose that this is done. Read docs/upgrade.md first.",
    ],
  };
}

export function unreadTitle({ unread }: CheckReport): string {
  return `The input could not be read in ${plural(unread.length, "place")}`;
}

/** Operators count an outage in hours, where `formatDuration` would say "2d16h". */
function inHours(durationMs: number): string {
  return durationMs % 3_600_000 === 0 ? `${durationMs / 3_600_000}h` : formatDuration(durationMs);
}

export function outageTitle({ survives, durationMs, version }: OutageFinding): string {
  return `A policy on ${version} ${survives ? "survives" : "does not survive"} an outage of ${inHours(durationMs)}`;
}

export function outageRemarks({ problem, needsChangeManagement }: OutageFinding): string[] {
  return [
    ...(problem ? [problem] : []),
    ...(needsChangeManagement ? ["Change management is off. The least values need hive.repl.cm.enabled=true."] : []),
    "Add to the least values the time between two runs, and the time that catching up takes.",
  ];
}

/** Each setting, its present value, and the least that survives. */
export function retentionRows({ events, changeManagement }: OutageFinding): [string, string, string][] {
  return [events, changeManagement].map(({ setting, currentMs, leastMs }: Retention) => [
    setting,
    inHours(currentMs),
    leastMs === null ? "none helps" : inHours(leastMs),
  ]);
}

const SCRIPT_VERDICTS = [
  { verdict: "changes", title: "Changed" },
  { verdict: "fails", title: "Failed on both sides" },
  { verdict: "not-checked", title: "Not checked" },
  { verdict: "same", title: "Unchanged" },
] as const;

/** Such as "2 changed, 30 unchanged". */
export function scriptTotals(statements: readonly StatementFinding[]): string {
  return scriptGroups(statements)
    .map((group) => `${group.statements.length} ${group.title.toLowerCase()}`)
    .join(", ");
}

/** The statements by verdict, worst first, with no empty group. */
export function scriptGroups(
  statements: readonly StatementFinding[],
): { verdict: StatementFinding["verdict"]; title: string; statements: StatementFinding[] }[] {
  return SCRIPT_VERDICTS.map((group) => ({
    ...group,
    statements: statements.filter(({ verdict }) => verdict === group.verdict),
  })).filter((group) => group.statements.length > 0);
}
