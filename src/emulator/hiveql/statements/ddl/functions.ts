import { createFunction, dropFunction } from "../../../metastore/operations/functions.js";
import { GENERIC_ERROR, semanticError, UnsupportedError, uncodedError } from "../../../values/errors.js";
import { type Compiler, NOTHING_TO_DO, type StatementContext, type StatementPlan } from "../../compiler.js";
import { functionNamesOf } from "../../functions/builtins.js";
import { compile } from "../../query/expression.js";
import { newPlanning } from "../../query/planner.js";
import { noUsage } from "../../query/relation.js";
import type { SessionState } from "../../session-state.js";
import { environmentOf } from "../query-environment.js";
import { mayBeMissing, refOf, sharedDatabaseLock } from "../resolve.js";
import { assertSafeName } from "./valid-names.js";

function isBuiltin({ server }: SessionState, name: string): boolean {
  return functionNamesOf(server.profile.builtins).includes(name);
}

/** Temporary functions and macros share their names. */
function forget(session: SessionState, name: string): void {
  session.temporaryFunctions.delete(name);
  session.macros.delete(name);
}

function planDefinition(session: SessionState, name: string, define: () => void): StatementPlan {
  if (isBuiltin(session, name))
    throw new UnsupportedError("a temporary function or macro that hides a built-in function");
  return {
    run: () => {
      forget(session, name);
      define();
    },
  };
}

function planMissing(context: StatementContext, name: string, ifExists: boolean): StatementPlan {
  if (mayBeMissing(context, ifExists)) return NOTHING_TO_DO;
  throw semanticError(10011, `Invalid function ${name}`);
}

function planDropTemporary(context: StatementContext, name: string, ifExists: boolean): StatementPlan {
  const { session } = context;
  const exists = session.temporaryFunctions.has(name) || session.macros.has(name);
  return exists ? { run: () => forget(session, name) } : planMissing(context, name, ifExists);
}

export const compileCreateFunction: Compiler<"create-function"> = (
  context,
  { function: name, temporary, className, resources },
) => {
  const { server, session } = context;
  if (temporary) {
    if (name.database)
      throw semanticError(GENERIC_ERROR, "Temporary function cannot be created with a qualified name.");
    return planDefinition(session, name.name, () => session.temporaryFunctions.add(name.name));
  }
  const { dbName, tableName: functionName } = refOf(context, name);
  assertSafeName("function", functionName);
  if (!server.catalog.databases.get(dbName)) throw uncodedError(10072, `Database does not exist: ${dbName}`);
  const resourceUris = resources.map(({ type, uri }) => ({
    type,
    uri: /^(\/|hdfs:)/.test(uri) ? server.hdfs.qualify(uri) : uri,
  }));
  const created = {
    dbName,
    functionName,
    className,
    ownerName: session.user,
    createTime: server.nowSeconds,
    resourceUris,
  };
  return { task: "function", locks: [sharedDatabaseLock(dbName)], run: () => createFunction(server, created) };
};

export const compileDropFunction: Compiler<"drop-function"> = (context, { function: name, temporary, ifExists }) => {
  const { server } = context;
  if (!name.database && isBuiltin(context.session, name.name))
    throw semanticError(10301, `Cannot drop native function ${name.name}`);
  if (temporary) return planDropTemporary(context, name.name, ifExists);
  const { dbName, tableName: functionName } = refOf(context, name);
  if (!server.catalog.functions.get(dbName, functionName))
    return planMissing(context, `${dbName}.${functionName}`, ifExists);
  return { task: "function", run: () => dropFunction(server, dbName, functionName) };
};

export const compileCreateMacro: Compiler<"create-macro"> = (context, { name, columns: parameters, body }) => {
  const names = parameters.map((parameter) => parameter.name);
  if (new Set(names).size < names.length)
    throw semanticError(GENERIC_ERROR, `At least one parameter name was used more than once [${names.join(", ")}]`);
  const usage = noUsage();
  const planning = newPlanning(environmentOf(context));
  const compiled = compile(body, { planning, fields: parameters, usage });
  if (usage.hasSubquery) throw semanticError(10249, "Unsupported SubQuery Expression in a macro");
  const used = names.filter((_, index) => usage.columns.includes(index));
  if (used.length < names.length)
    throw semanticError(GENERIC_ERROR, `Expected columns [${names.join(", ")}] but found [${used.join(", ")}]`);
  const macro = { parameters, body: compiled, isVolatile: usage.isVolatile };
  return planDefinition(context.session, name, () => context.session.macros.set(name, macro));
};

export const compileDropMacro: Compiler<"drop-macro"> = (context, { name, ifExists }) =>
  planDropTemporary(context, name, ifExists);
