// Functions that turn one row into any number of rows.

import { entriesOf } from "../../values/complex.js";
import { checkRows } from "../../values/limits.js";
import { sizeOf } from "../../values/sizes.js";
import { INT, STRING, sameType, typeName, VOID } from "../../values/type-name.js";
import type { Column, HiveType, Row } from "../../values/types.js";
import {
  argumentAs,
  type Call,
  checkCount,
  constantArgument,
  type FunctionTable,
  onlyArgument,
  wrongArguments,
} from "./call.js";
import type { Compiled } from "./compiled.js";
import { jsonMembers } from "./json.js";

export interface RowGenerator {
  readonly columns: readonly Column[];
  generate(row: Row): readonly Row[];
}

export type TableFunction = (call: Call) => RowGenerator;

function explode(call: Call): RowGenerator {
  const { type, evaluate } = onlyArgument(call);
  if (type.kind === "array") {
    return {
      columns: [{ name: "col", type: type.element }],
      generate: (row) => ((evaluate(row) ?? []) as Row).map((element) => [element]),
    };
  }
  if (type.kind !== "map") throw wrongArguments(call, "explode() takes an array or a map as a parameter");
  const columns = [
    { name: "key", type: type.key },
    { name: "value", type: type.value },
  ];
  return { columns, generate: (row) => entriesOf(evaluate(row) ?? []) };
}

function posexplode(call: Call): RowGenerator {
  const { type, evaluate } = onlyArgument(call);
  if (type.kind !== "array") throw wrongArguments(call, "posexplode() takes an array as a parameter");
  const columns = [
    { name: "pos", type: INT },
    { name: "val", type: type.element },
  ];
  return { columns, generate: (row) => ((evaluate(row) ?? []) as Row).map((element, i) => [i, element]) };
}

function inline(call: Call): RowGenerator {
  const { type, evaluate } = onlyArgument(call);
  if (type.kind !== "array" || type.element.kind !== "struct") {
    throw wrongArguments(call, "inline() takes an array of structs as a parameter");
  }
  const columns = type.element.fields;
  const nulls = columns.map(() => null);
  return { columns, generate: (row) => ((evaluate(row) ?? []) as Row).map((struct) => (struct ?? nulls) as Row) };
}

/** The type of one of `stack`'s columns. Hive converts nothing here. */
function sharedType(call: Call, cells: readonly Compiled[]): HiveType {
  const [type = VOID, ...others] = cells.map((cell) => cell.type).filter(({ kind }) => kind !== "void");
  const other = others.find((other) => !sameType(type, other));
  if (other) throw wrongArguments(call, `A type (${typeName(type)}) should be equal to another (${typeName(other)})`);
  return type;
}

function stack(call: Call): RowGenerator {
  checkCount(call, 2, Infinity);
  const height = Number(constantArgument(call, 0, INT));
  if (height < 1) throw wrongArguments(call, "STACK() expects its first argument to be >= 1.");
  const cells = call.args.slice(1);
  const width = Math.ceil(cells.length / height);
  checkRows(height, width, "a table function");
  const stacks = Array.from({ length: width }, (_, i) => cells.filter((_, cell) => cell % width === i));
  return {
    columns: stacks.map((items, i) => ({ name: `col${i}`, type: sharedType(call, items) })),
    generate: (row) => Array.from({ length: height }, (_, i) => stacks.map((items) => items[i]?.evaluate(row) ?? null)),
  };
}

function jsonTuple(call: Call): RowGenerator {
  checkCount(call, 2, Infinity);
  const [json, ...keys] = call.args.map((_, i) => argumentAs(call, i, STRING));
  return {
    columns: keys.map((_, i) => ({ name: `c${i}`, type: STRING })),
    generate: (row) => {
      const memberAt = jsonMembers(json?.evaluate(row) ?? null);
      const members = keys.map((key) => {
        const member = memberAt(key.evaluate(row));
        call.environment.loan().borrow(sizeOf(member));
        return member;
      });
      return [members];
    },
  };
}

export const TABLE_FUNCTIONS: FunctionTable<TableFunction> = {
  explode,
  posexplode,
  inline,
  stack,
  json_tuple: jsonTuple,
};
