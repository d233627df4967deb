// The source's statements on tables. The reference model is told of each as the trace shows it happening.
import type { Result } from "../../emulator/values/result.js";
import type { StepError } from "../../scenario/format/outcome.js";
import type { PointName } from "../../scenario/format/points.js";
import type { TraceEvent } from "../../sim/trace.js";
import type { TableAction } from "../cases/actions.js";
import { Model, type ModelStatement } from "../model/model.js";
import type { ModelRow } from "../model/work.js";
import { FindingError, findingOf } from "../results/finding.js";
import { type ExpectedError, quoted, refusalOf } from "./fault-log.js";
import { type Harness, type ScriptStep, type WorkEnding, withKeys } from "./harness.js";
import { plan } from "./statements/plan-statement.js";
import type { PlannedStatement } from "./statements/planned.js";

/** The errors that a statement can meet when another has changed its table since it was written. */
const RACE =
  /not found|already exists|does not exist|Invalid table|column number\/types are different|Cannot insert into target table|partition|constraint|primary key|not transactional|insert-only|non-managed|write conflict|not compatible with the Export|Cannot move a table/i;

const WRITE_POINTS: readonly PointName[] = ["write.move", "write.log", "txn.commit", "txn.commit", "txn.commit"];

export function pointsOf(type: TableAction["type"]): readonly PointName[] {
  if (type === "select") return ["query.read"];
  if (type === "truncate") return ["truncate.log", "txn.commit"];
  if (type === "analyze") return ["query.read", "txn.commit"];
  if (["update", "delete", "merge", "self-insert", "create-as-select", "materialize", "concatenate"].includes(type))
    return ["query.read", ...WRITE_POINTS];
  return ["insert", "insert-overwrite", "multi-insert", "load-data", "import"].includes(type)
    ? WRITE_POINTS
    : ["txn.commit"];
}

const DUMP_ENDS: readonly TraceEvent["type"][] = ["dump-finished", "dump-skipped", "statement-failed", "killed"];

interface WatchedStatement {
  readonly planned: PlannedStatement;
  /** One for each table that it writes. Empty until it has begun. */
  statements: readonly ModelStatement[];
  /** Whether other steps have run since it began, or time has passed. */
  readonly isDisturbed: () => boolean;
  /** A dump that forbids renames was under way when the statement failed. */
  metGuard?: boolean;
}

export class Workload {
  readonly model: Model;
  private readonly byProcess = new Map<number | undefined, WatchedStatement>();
  private readonly dumps = new Set<number | undefined>();
  private starting: WatchedStatement | undefined;

  constructor(private readonly harness: Harness) {
    this.model = new Model(harness.source.capabilities.exclusiveWriteLocks);
    harness.sim.listeners.push((event) => event.cluster === harness.home.cluster && this.onTrace(event));
  }

  perform(action: TableAction): boolean {
    const { harness } = this;
    const { source } = harness;
    const planned = source.running ? plan(action, harness.site) : undefined;
    if (!planned) return false;
    if (planned.prelude) {
      // The model takes the copy's rows from the moment of the import.
      if (action.type !== "import" || this.model.isInUse(action.from)) return false;
      if (!harness.sql(planned.prelude, source.name, { explain: (error) => harness.usersRefusalOf(error) }))
        return true;
    }
    if (planned.file) harness.run(withKeys(planned.file, { on: harness.placed(source.name) }));
    const watched: WatchedStatement = { planned, statements: [], isDisturbed: harness.watchForDisturbance() };
    this.starting = watched;
    const handler = {
      points: () => pointsOf(action.type),
      explain: (error: StepError) => this.explain(watched, error),
      end: (ending: WorkEnding, succeeded: boolean) => {
        // On Hive 1.2 most statements have no transaction whose end the trace would show.
        for (const statement of watched.statements) statement.end();
        // The model knows nothing of the user's tables and settings.
        if (succeeded && !harness.setup.start) this.judge(watched, ending);
      },
    };
    harness.sql(planned.sql, source.name, handler, action);
    return true;
  }

  private onTrace(event: TraceEvent): void {
    const { type, process } = event;
    // A dump forbids renames from its first moment, also while it waits for a lock.
    if (type === "statement" && event.sql.startsWith("REPL DUMP")) this.dumps.add(process);
    else if (DUMP_ENDS.includes(type)) this.dumps.delete(process);
    if (type === "statement" && this.starting) {
      const { planned } = this.starting;
      const effects = planned.also ? [planned, planned.also] : [planned];
      this.starting.statements = effects.map(({ work, shape }) => this.model.begin(work, shape));
      this.byProcess.set(process, this.starting);
      this.starting = undefined;
    }
    const watched = this.byProcess.get(process);
    if (!watched) return;
    if (type === "statement-failed" || type === "killed") watched.metGuard = this.dumps.size > 0;
    for (const statement of watched.statements) follow(statement, event);
  }

  private explain(watched: WatchedStatement, error: StepError): ExpectedError | undefined {
    const { statements, metGuard, planned, isDisturbed } = watched;
    const { op } = planned.work;
    return (
      (statements.some((each) => each.mayConflict) ? quoted(error, /write conflict/) : undefined) ??
      (metGuard ? quoted(error, /bootstrap dump in progress/) : undefined) ??
      (statements.some((each) => each.isRaced) ? quoted(error, RACE) : undefined) ??
      // The model does not know which table the rebuild of a materialized view reads.
      (planned.isRefusable && isDisturbed() ? quoted(error, /dropped or renamed meanwhile/) : undefined) ??
      // Files that an external table or a dead statement has left can be in the way.
      (op === "copy" ? quoted(error, /non-empty directory|contains data files/) : undefined) ??
      // Where HDP waits for another's lock on the name, Hive 4 gives up at once.
      (op === "copy" ? quoted(error, /concurrent CTAS operation/) : undefined) ??
      (op === "exchange" ? quoted(error, /destination path already exists/) : undefined) ??
      (op === "drop" ? quoted(error, /used by at least one materialized view/) : undefined) ??
      (op.startsWith("rename") ? quoted(error, /New location for this \w+ .*already exists/) : undefined) ??
      (planned.isRefusable ? refusalOf(error, op === "alter") : undefined) ??
      this.harness.usersRefusalOf(error, op === "alter")
    );
  }

  private judge({ statements: [statement], planned }: WatchedStatement, { step, result }: WorkEnding): void {
    const { work, shape, sql } = planned;
    if (statement?.mustConflict) {
      step.error = "write conflict";
      throw new FindingError(
        findingOf("model", `This should have lost a write conflict, and it committed: ${sql}`, "conflict"),
      );
    }
    if (!statement || !result || work.op !== "select") return;
    const { answer } = statement;
    if (work.counts) {
      // Statistics may answer, and they know nothing of a write that died halfway and cannot be rolled back.
      if (answer && shape.isTransactional && !this.model.isUnlogged(work.table))
        compare(step, sql, [[answer.length]], result);
      return;
    }
    if (!answer) {
      if (!("continue" in step)) statement.learn(rowsOf(result));
      return;
    }
    const width = shape.isPartitioned ? 3 : 2;
    const expected = answer.toSorted((a, b) => a.id - b.id).map(({ id, v, p }) => [id, v, p].slice(0, width));
    compare(step, sql, expected, result);
  }
}

function follow(statement: ModelStatement, event: TraceEvent): void {
  const { type } = event;
  if (type === "waiting") statement.wait();
  else if (type === "point") {
    statement.start();
    if (event.point === "txn.commit") statement.finishWork();
    else if (event.point.endsWith(".log")) statement.touchFiles();
  } else if (type === "txn" && event.state === "committed") statement.commit();
  else if (type === "statement-failed" || type === "killed") statement.end();
}

function compare(step: ScriptStep, sql: string, expected: readonly (readonly unknown[])[], result: Result): void {
  step.rows = expected;
  const text = (rows: typeof expected): string => rows.map(String).sort().join("; ") || "no rows";
  if (text(expected) === text(result.rows)) return;
  throw new FindingError(
    findingOf("model", `${sql} should return ${text(expected)}, and it returned ${text(result.rows)}.`, "rows"),
  );
}

function rowsOf({ rows }: Result): ModelRow[] {
  return rows.map(([id, v, p]) => ({ id: Number(id), v: String(v), p: p ?? "" }));
}
