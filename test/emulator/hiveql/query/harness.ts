import { parseQuery } from "../../../../src/emulator/hiveql/parser/parse.js";
import { planQuery } from "../../../../src/emulator/hiveql/query/planner.js";
import { formatValue } from "../../../../src/emulator/values/conversion/format.js";
import { semanticError } from "../../../../src/emulator/values/errors.js";
import { typeName } from "../../../../src/emulator/values/type-name.js";
import { parseType } from "../../../../src/emulator/values/type-parser.js";
import { Budget, Loan } from "../../../../src/sim/budget.js";

const columns = (text) =>
  text ? text.split(", ").map((column) => ({ name: column.split(" ")[0], type: parseType(column.split(" ")[1]) })) : [];

const MANY = 200_000;

const TABLES = {
  emp: {
    columns: "id int, name string, dept int, pay decimal(10,2)",
    rows: () => [
      [1, "ann", 10, 10050n],
      [2, "bob", 10, 20000n],
      [3, "cy", 20, 20000n],
      [4, "di", null, null],
    ],
  },
  dept: {
    columns: "dept int, title string",
    rows: () => [
      [10, "ops"],
      [20, "dev"],
      [30, "law"],
    ],
  },
  log: {
    columns: "id int",
    partitionKeys: "day string",
    rows: () => [
      [1, "mon"],
      [2, "tue"],
      [3, "wed"],
    ],
  },
  many: { columns: "n int", rows: () => Array.from({ length: MANY }, (_, n) => [n]) },
};

const VIEWS = {
  rich: { columns: "who string", text: "select name from default.emp where pay > 150" },
  days: { columns: "id int, day string", text: "select * from default.log" },
  narrow: { columns: "day string", text: "select * from default.log" },
  loop: { columns: "id int", text: "select * from default.loop" },
};

const environment = {
  resolve({ name }) {
    const view = VIEWS[name];
    const table = TABLES[name];
    const base = { database: "default", name, columns: columns((view ?? table)?.columns) };
    if (view) return { ...base, kind: "view", query: parseQuery(view.text) };
    if (!table) throw semanticError(10001, `Table not found '${name}'`);
    const virtualColumns = columns("row__id struct<writeid:bigint,bucketid:int,rowid:bigint>");
    return { ...base, kind: "table", partitionKeys: columns(table.partitionKeys), virtualColumns };
  },
  isUserFunction: (name) => name === "mine",
  checksTypeSafety: () => true,
  ordersByPosition: true,
  builtins: "hive-3.1",
  capabilities: { calendar: "lenient", nonEquiJoins: true, sortsByAnyColumn: true },
  currentDatabase: "default",
  currentUser: "hive",
  nowMs: Date.UTC(2024, 1, 29, 12, 30, 5),
  random: () => 0.25,
  loan: () => new Loan(new Budget()),
};

export const plan = (query, targetTypes?) =>
  planQuery(typeof query === "string" ? parseQuery(query) : query, environment, targetTypes?.map(parseType));

function rowsOf({ table, usesVirtualColumns, mayMatch }) {
  return TABLES[table.name]
    .rows()
    .map((row, i) => (usesVirtualColumns ? [...row, [1n, 536870912, BigInt(i)]] : row))
    .filter((row) => mayMatch(row.slice(table.columns.length)));
}

/** Rows joined by "; " and cells by a space. */
export function run(query, targetTypes?) {
  const planned = plan(query, targetTypes);
  const cells = (row) => row.map((value, i) => formatValue(value, planned.columns[i].type) ?? "NULL").join(" ");
  return planned.run(rowsOf).map(cells).join("; ");
}

export const typeOf = (expression) => typeName(plan(`select ${expression}`).columns[0].type);

/** One case a line, as `input ==> expected`. */
export const cases = (strings) =>
  strings.raw[0]
    .trim()
    .split("\n")
    .map((line) => line.split("==>").map((part) => part.trim()));
