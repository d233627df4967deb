// CREATE, ALTER and DROP SCHEDULED QUERY.
import {
  alterScheduledQuery,
  createScheduledQuery,
  dropScheduledQuery,
  findScheduledQuery,
  type ScheduleKey,
  scheduleRef,
} from "../../metastore/operations/scheduled-queries.js";
import type { ScheduledQuery } from "../../metastore/schema/schedule-tables.js";
import { GENERIC_ERROR, semanticError, UnsupportedError } from "../../values/errors.js";
import { quoteName } from "../../values/quote-name.js";
import { parseFullTimestamp } from "../../values/scalars/calendar.js";
import type { Query } from "../ast/query.js";
import type { Schedule, ScheduledQueryStatement } from "../ast/scheduled-query.js";
import type { Statement } from "../ast/statement.js";
import type { StatementContext, StatementPlan } from "../compiler.js";
import { parseAs } from "../parser/grammars.js";
import { applyEdits } from "./ddl/sql-text.js";
import { qualifyTables } from "./ddl/view-text.js";

/** The hour, minute and second of an offset, which is a time or a whole timestamp. */
function timeOf(offset = "0:00:00"): number[] {
  const time = parseFullTimestamp(offset)?.slice(11, 19) ?? offset;
  const [, ...parts] = /^([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?$/.exec(time) ?? [];
  if (parts.length === 0)
    throw new UnsupportedError(`the offset '${offset}' of a schedule. Give a time such as '2:30:00'`);
  return parts.map((part) => Number(part ?? 0));
}

/** Hive stores only cron expressions. So EVERY 7 MINUTES starts again at each full hour. */
function cronOf(schedule: Schedule): string {
  if (schedule.kind === "cron") return schedule.expression;
  const { count, unit, offset } = schedule;
  const [hour, minute, second] = timeOf(offset);
  const every = (start = 0): string => (start === 0 && count === 1 ? "*" : `${start || "*"}/${count}`);
  switch (unit) {
    case "second":
      return `${every(second)} * * * * ? *`;
    case "minute":
      return `${second} ${every(minute)} * * * ? *`;
    case "hour":
      return `${second} ${minute} ${every(hour)} * * ? *`;
    case "day":
      if (count === 1) return `${second} ${minute} ${hour} * * ? *`;
      throw semanticError(GENERIC_ERROR, `EVERY ${count} DAY is not supported; only EVERY DAY is supported`);
    default:
      throw semanticError(GENERIC_ERROR, "not supported schedule interval(only HOUR/MINUTE/SECOND is supported)");
  }
}

function queriesIn(statement: Statement): readonly Query[] {
  if (statement.kind === "query") return [statement];
  if (statement.kind === "insert" || statement.kind === "insert-directory") return [statement.query];
  if (statement.kind === "multi-insert") return statement.inserts.map(({ query }) => query);
  return statement.kind === "create-table" && statement.as ? [statement.as] : [];
}

/** An execution runs in the database `default`. Hive qualifies the tables that are read, but not one that is written. */
function storedText({ server, session, conf }: StatementContext, text: string, analyze: Analyzer): string {
  const statement = parseAs(server.profile, conf, text);
  analyze(statement);
  if (statement.kind !== "rebuild")
    return applyEdits(text, qualifyTables(text, queriesIn(statement), session.database));
  const { database = session.database, name } = statement.view;
  return `ALTER MATERIALIZED VIEW ${quoteName(database)}.${quoteName(name)} REBUILD`;
}

function requireQuery({ server }: StatementContext, key: ScheduleKey): ScheduledQuery {
  const found = findScheduledQuery(server, key);
  if (found) return found;
  const cause = `NoSuchObjectException(message:There is no scheduled query for: ${scheduleRef(key)})`;
  throw semanticError(GENERIC_ERROR, `unable to get Scheduled query${cause}`);
}

function assertOwner({ session: { user } }: StatementContext, owner: string | undefined): void {
  if (owner === undefined || owner === user) return;
  const rule = "Authorization of scheduled queries is not enabled - only owners may change scheduled queries";
  throw semanticError(GENERIC_ERROR, `${rule} (currentUser: ${user}, owner: ${owner})`);
}

export function isScheduledQueryStatement(statement: Statement): statement is ScheduledQueryStatement {
  return statement.kind.endsWith("-scheduled-query");
}

/** Throws if the statement does not compile. */
type Analyzer = (statement: Statement) => void;

export function compileScheduledQuery(
  context: StatementContext,
  statement: ScheduledQueryStatement,
  analyze: Analyzer,
): StatementPlan {
  const { server, session, conf } = context;
  const { kind, name, isEnabled, dueNow = false } = statement;
  const key = { name, namespace: conf.text("hive.scheduled.queries.namespace") };
  const schedule = statement.schedule && cronOf(statement.schedule);
  const query = statement.text && storedText(context, statement.text, analyze);
  const stored = kind === "create-scheduled-query" ? undefined : requireQuery(context, key);
  for (const owner of [stored?.user, statement.owner]) assertOwner(context, owner);
  const wanted = {
    ...key,
    user: session.user,
    isEnabled: isEnabled ?? stored?.isEnabled ?? conf.flag("hive.scheduled.queries.create.as.enabled"),
    schedule: schedule ?? (stored?.schedule as string),
    query: query ?? (stored?.query as string),
  };
  return {
    task: "schedule",
    run: () => {
      if (!stored) createScheduledQuery(server, wanted);
      else if (kind === "drop-scheduled-query") dropScheduledQuery(server, stored.id);
      else alterScheduledQuery(server, { ...stored, ...wanted }, dueNow);
      if (!stored || dueNow) server.schedules.wokenAtMs = server.sim.nowMs;
    },
  };
}
