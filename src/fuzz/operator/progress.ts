// How every run ends: the faults stop, and each replica must catch up within a few runs.

import { allOpenTxns } from "../../emulator/metastore/txn/txns.js";
import type { Result } from "../../emulator/values/result.js";
import { DATABASE, REPLICA, SOURCE } from "../cases/setup.js";
import { Found, findingOf } from "../results/finding.js";
import type { Link } from "./link.js";
import type { Operator } from "./operator.js";
import { type Step, withKeys } from "./stage.js";
import { tableOn } from "./statements.js";

/** One to meet expired events, one for the new bootstrap, and the rest for transactions left open upstream. */
const MAX_RUNS = 5;
/** A purged external table that was dropped and made again may need the second. */
const MAX_SUCCESSES = 2;

export function checkProgress(operator: Operator): void {
  const { stage, streams, chores, links } = operator;
  operator.repair();
  streams.endAll("close");
  stage.finishTasks();
  const hasDeadTxns = allOpenTxns(stage.cluster(SOURCE)).length > 0;
  if (hasDeadTxns) stage.run({ advance: "10m" });
  for (const { tableName } of chores.tablesOn(SOURCE)) operator.workload.perform({ type: "select", table: tableName });
  // Nobody finishes the spare database's replayed transactions, and a bootstrap from its cluster would wait for them.
  if (stage.setup.options.third === "chain") links.get("spare")?.rebuild();
  for (const link of links.values()) if (link.name !== "spare") converge(operator, link);
}

function converge(operator: Operator, link: Link): void {
  const { stage } = operator;
  const { from, to, database, into } = link.route;
  let successes = 0;
  let isAlike = false;
  for (let runs = 0; runs < MAX_RUNS; runs++) {
    if (!link.catchUp()) continue;
    const route = { from: from === SOURCE ? undefined : from, to: to === REPLICA ? undefined : to };
    stage.run(withKeys({ diff: database }, { ...route, into: into === database ? undefined : into }), {
      end: ({ step, result }) => {
        stage.idleSteps.add(step);
        const wrong = result?.rows.filter((row) => isWrong(operator, link, row)) ?? [];
        isAlike = wrong.length === 0;
        if (!isAlike && ++successes === MAX_SUCCESSES) fail(step, link, wrong, result);
      },
    });
    if (isAlike) return;
  }
  // Each failure had its excuse, but together they have none. The last one is made to count.
  const last = stage.script.findLast((step) => "error" in step);
  stage.script.length = last ? stage.script.indexOf(last) + 1 : stage.script.length;
  const reason = last?.error;
  delete last?.error;
  throw new Found(
    findingOf("progress", `With no fault left, ${MAX_RUNS} runs of ${link.name} failed: ${reason}`, String(reason)),
  );
}

function isWrong({ stage, workload }: Operator, link: Link, [name, difference]: Result["rows"][number]): boolean {
  const { from, database } = link.route;
  const table = tableOn(stage.cluster(from), String(name), database);
  if (!table) return true;
  const isOfData = difference === "rows" || difference === "partitions";
  return link.covers(table) && !(isOfData && workload.model.isUnlogged(String(name)));
}

function fail(step: Step, link: Link, wrong: Result["rows"], result: Result | undefined): never {
  step.note = "The faults have stopped, and the replica has had time to catch up.";
  if (wrong.length === result?.rows.length) step.rows = [];
  else step.lacks = wrong;
  const tables = wrong.map(([name, difference]) => `${DATABASE}.${name} (${difference})`).join(", ");
  const message = `With no fault left, ${MAX_SUCCESSES} runs of ${link.name} succeeded, and ${link.route.to} still differs in ${tables}.`;
  throw new Found(findingOf("progress", message, "differs"));
}
