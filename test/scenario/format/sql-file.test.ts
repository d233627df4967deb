import { expect, it } from "vitest";
import { parseStatement } from "../../../src/emulator/hiveql/parser/parse.js";
import { readSqlFile } from "../../../src/scenario/format/sql-file.js";

const TABLE = [
  "CREATE EXTERNAL TABLE `sales.orders`(",
  "  `id` int COMMENT 'it\\'s\\; | ok', ",
  "  `info` array<struct<date:string,_n:decimal(5,2)>>)",
  "CLUSTERED BY ( ",
  "  user) ",
  "INTO 2 BUCKETS",
  "ROW FORMAT DELIMITED ",
  "  FIELDS TERMINATED BY '\\u0001' ",
  "WITH SERDEPROPERTIES ( ",
  "  'escape.delim'='\\', ",
  "  'raw'='\x02",
  "') ",
  "STORED AS INPUTFORMAT ",
  "  'In' ",
  "OUTPUTFORMAT ",
  "  'Out'",
  "LOCATION",
  "  'hdfs://prod/orders'",
  "TBLPROPERTIES (",
  ")",
];
const VIEW = ["CREATE VIEW `v` AS SELECT `orders`.`id`", "FROM `sales`.`orders`"];
const BORDER = "+------------------+--+";
const box = (header, rows) => [
  BORDER,
  `|  ${header}  |`,
  BORDER,
  ...rows.map((row) => `| ${row.padEnd(60)} |`),
  BORDER,
];
const read = (lines) =>
  readSqlFile(lines.join("\r\n"), { "hdfs://prod": "hdfs://a" }).map(({ text, line }) => ({
    line,
    ...parseStatement(text),
  }));

const ORDERS = {
  table: { database: "sales", name: "orders" },
  columns: [{ comment: "it's; | ok" }, { type: { element: { fields: [{ name: "date" }, { name: "_n" }] } } }],
  bucketing: { columns: ["user"] },
  storage: { serdeProperties: { "field.delim": "\x01", "escape.delim": "\\", raw: "\x02\n" } },
  location: "hdfs://a/orders",
};

it("reads a Beeline transcript", () => {
  const lines = [
    "0: jdbc:hive2://host:10000> use sales;",
    "INFO  : Compiling command(queryId=1): it's",
    ...box("createtab_stmt", TABLE),
    "20 rows selected (0.1 seconds)",
    ...box("tab_name", ["orders"]),
    ...box("createtab_stmt", VIEW),
  ];
  expect(read(lines)).toMatchObject([
    { kind: "use", line: 1 },
    { ...ORDERS, line: 6 },
    { kind: "create-view", line: 36 },
  ]);
});

it("reads the output of the Hive CLI, and definitions with nothing between them", () => {
  expect(read(["OK", ...VIEW, "Time taken: 1 seconds", "OK", ...TABLE])).toMatchObject([ORDERS, { line: 2 }]);
  expect(read([...TABLE, ...VIEW, "CREATE TABLE `avro`(", ")"])).toMatchObject([ORDERS, { columns: [] }, { line: 21 }]);
});

it("leaves a script as it is", () => {
  const statements = [
    "select a\n| b |\nc,\nOK\nfrom t",
    "select '\nCREATE TABLE x\n+---+\n'",
    "EXPLAIN\nCREATE TABLE t (a int)",
  ];
  expect(readSqlFile(statements.join(";\n"), {}).map(({ text }) => text)).toEqual(statements);
});

it("rewrites the longest prefix once, in literals only", () => {
  const [{ text }] = readSqlFile("select '/a/b/c,/a', `/a`, '/x/a'", { "/a": "/it's", "/a/b": "/a" });
  expect(text).toBe("select '/a/c,/it\\'s', `/a`, '/x/a'");
});

const textsOf = (text, rewrite = {}) => readSqlFile(text, rewrite).map((statement) => statement.text);
const printed = (name) => `CREATE TABLE \`d\`.\`${name}\`(\n  \`a\` int)`;

it.each([
  ["CLUSTERED BY (`order id no`, date)", "CLUSTERED BY (`order id no`, `date`)"],
  ["CLUSTERED BY ( \n  order id no, \n  `a, (b)`)", "CLUSTERED BY ( \n  `order id no`, \n  `a, (b)`)"],
  ["SORTED BY (a b c DESC, `x y z` ASC)", "SORTED BY (`a b c` DESC, `x y z` ASC)"],
])("backquotes whole names in %j", (clause, repaired) => {
  expect(textsOf(`${printed("t")}\n${clause}`)).toEqual([`${printed("t")}\n${repaired}`]);
});

it("creates a printed view after the tables and views that it reads, and before the next USE", () => {
  const outer = "CREATE VIEW `d.a` AS select 1 from `d`.`b`";
  const inner = "CREATE VIEW `d`.`b` AS select 1 from `d`.`c`";
  const file = [outer, inner, `${printed("c")};`, "USE e;", printed("f")].join("\n");
  expect(textsOf(file)).toEqual([printed("c"), inner, outer.replace("d.a", "d`.`a"), "USE e", printed("f")]);
});

it("takes the constraints that Hive 4 prints after a table, and adds a foreign key after all other keys", () => {
  const state = "DISABLE NOVALIDATE RELY";
  const foreign = `ALTER TABLE \`d\`.\`a\` ADD CONSTRAINT \`f\` FOREIGN KEY (\`a\`) REFERENCES \`d\`.\`b\`(\`a\`) ${state}`;
  const primary = `ALTER TABLE \`d\`.\`b\` ADD CONSTRAINT \`p\` PRIMARY KEY (\`a\`) ${state}`;
  const withDefault = (table, named) => `ALTER TABLE ${table} CHANGE COLUMN \`a\` \`a\` int ${named}DEFAULT 1 ${state}`;
  const file = [printed("a"), `${foreign};`, `${withDefault("`a`.`a`", "CONSTRAINT  ")};`, printed("b"), `${primary};`];
  expect(textsOf(file.join("\n"))).toEqual([printed("a"), withDefault("`d`.`a`", ""), printed("b"), primary, foreign]);
});

it("gives a printed database and table their own backquotes, and leaves a script's other statements alone", () => {
  const file = "CREATE TABLE `d.t`(\n  `a` int);\nDROP TABLE `d.t`";
  expect(textsOf(file)).toEqual([printed("t"), "DROP TABLE `d.t`"]);
});

it("reads colours and CR line ends as if they were not there", () => {
  const plain = box("createtab_stmt", printed("t").split("\n"));
  expect(textsOf(plain.join("\r"))).toEqual([printed("t")]);
  expect(textsOf(plain.map((line) => `\x1b[32m${line}\x1b[m`).join("\n"))).toEqual([printed("t")]);
});

it("makes a client's error fail at its own line", () => {
  expect(readSqlFile(`${printed("t")}\nFAILED: Table not found`, {})).toEqual([
    { text: printed("t"), line: 1 },
    { text: "FAILED: Table not found", line: 3 },
  ]);
});

it("rewrites a host with its port, and no host that only starts the same", () => {
  expect(
    textsOf("select 'hdfs://prod:8020/a', 'hdfs://prod/b', 'hdfs://prod2/c'", { "hdfs://prod": "hdfs://s:8020" }),
  ).toEqual(["select 'hdfs://s:8020/a', 'hdfs://s:8020/b', 'hdfs://prod2/c'"]);
});
