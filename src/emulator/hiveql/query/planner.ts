// Plans a query: every name and type is settled here, and running the plan only calls closures.

import { GENERIC_ERROR, semanticError } from "../../values/errors.js";
import { checkLimit } from "../../values/limits.js";
import { isPrimitive, sameType, typeName } from "../../values/type-name.js";
import type { HiveType } from "../../values/types.js";
import type { Query, QueryBody } from "../ast/query.js";
import { converterIn } from "../functions/cast.js";
import { setOperationAlias } from "./column-names.js";
import { limitResult, orderResult } from "./order.js";
import type { QueryEnvironment, QueryPlan, TargetTypes } from "./plan.js";
import type { Execution, Field, Outer, Planning, Relation } from "./relation.js";
import { planSelect } from "./select.js";
import { positionAlias } from "./select-shorthands.js";
import { convertColumns, planSetOperation } from "./set-operation.js";
import { isCartesian } from "./strict-checks.js";
import { planValues } from "./values.js";

export function newPlanning(environment: QueryEnvironment): Planning {
  const execution: Execution = { rowsOf: () => [], cache: new Map() };
  return {
    environment,
    execution,
    counts: { selects: 0, depth: 0, subqueryPairs: 0, unlimitedOrders: 0 },
    scans: [],
    joins: [],
    ctes: new Map(),
    openViews: [],
    plan,
  };
}

/** With `targetTypes`, the result is converted to them, unless their number differs from its columns'. */
export function planQuery(query: Query, environment: QueryEnvironment, targetTypes?: TargetTypes): QueryPlan {
  const planning = newPlanning(environment);
  const { execution } = planning;
  const planned = plan(query, planning, undefined, targetTypes);
  const hasTarget = targetTypes?.length === planned.fields.length;
  const types = planned.fields.map(({ type }, i) => (hasTarget && targetTypes[i]) || type);
  checkTargets(planned.fields, types);
  const relation = convertColumns(planned, types, converterIn(environment));
  const alias = setOperationAlias(query);
  return {
    columns: relation.fields.map(({ name, type, table = alias }) =>
      table === undefined ? { name, type } : { name, type, table },
    ),
    scans: planning.scans,
    ordersWithoutLimit: planning.counts.unlimitedOrders > 0,
    hasCartesianProduct: () => planning.joins.some(isCartesian),
    run: (rowsOf) => {
      execution.rowsOf = rowsOf;
      try {
        return relation.rows().slice();
      } finally {
        execution.cache.clear();
      }
    },
  };
}

/** Hive casts only to a primitive type. A constant passes here, as Hive's optimizer may give it another type. */
function checkTargets(fields: readonly Field[], targetTypes: readonly HiveType[]): void {
  for (const [i, { name, type, isConstant }] of fields.entries()) {
    const target = targetTypes[i] as HiveType;
    // A row's id goes to the writer, not into a column.
    if (isPrimitive(target) || isConstant || type.kind === "void" || name === "row__id" || sameType(type, target))
      continue;
    const problem = "Cannot insert into target table because column number/types are different";
    throw semanticError(10044, `${problem}: Cannot convert column ${i} from ${typeName(type)} to ${typeName(target)}.`);
  }
}

/** Each mention of a CTE is planned afresh, as in Hive. A CTE can see only the CTEs before it. */
function withCtes(query: Query, outside: Planning): Planning {
  let planning = outside;
  for (const [i, cte] of query.with.entries()) {
    if (query.with.findIndex(({ name }) => name === cte.name) < i) {
      throw semanticError(10008, `Ambiguous table alias '${cte.name}'`);
    }
    const before = planning;
    const named = (relation: () => Relation): Planning => ({
      ...before,
      ctes: new Map(before.ctes).set(cte.name, relation),
    });
    const inside = named(() => {
      throw semanticError(GENERIC_ERROR, `Recursive cte ${cte.name} detected (cycle: ${cte.name} -> ${cte.name}).`);
    });
    planning = named(() => plan(cte.query, inside));
  }
  return planning;
}

function plan(query: Query, outside: Planning, outer?: Outer, targetTypes?: TargetTypes): Relation {
  const { counts } = outside;
  checkLimit("queryDepth", ++counts.depth, "queries nested more than # deep");
  const planning = withCtes(query, outside);
  const { body } = query;
  if (query.orderBy.length > 0 && !query.sortsPerReducer && query.limit === undefined) counts.unlimitedOrders++;
  // A number that is no position is a constant, which sorts nothing.
  const orderBy = query.orderBy.filter(
    ({ expression }) => planning.environment.ordersByPosition || positionAlias(expression) === undefined,
  );
  const ordered =
    body.kind === "select"
      ? planSelect(body, orderBy, planning, outer)
      : orderResult(planBody(body, planning, outer, targetTypes), orderBy, planning);
  counts.depth--;
  return limitResult(ordered, query);
}

function planBody(body: QueryBody, planning: Planning, outer?: Outer, targetTypes?: TargetTypes): Relation {
  switch (body.kind) {
    case "select":
      return planSelect(body, [], planning, outer);
    case "values":
      return planValues(body.rows, planning, targetTypes);
    case "set-operation":
      return planSetOperation(body, planBody(body.left, planning, outer), planBody(body.right, planning, outer));
    case "query":
      return plan(body, planning, outer, targetTypes);
  }
}
