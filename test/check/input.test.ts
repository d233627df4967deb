import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readBeelineScript } from "../../src/check/input/beeline-script.js";
import { inCreationOrder } from "../../src/check/input/creation-order.js";
import { definitionsOf } from "../../src/check/input/definitions.js";
import { tablesIn } from "../../src/check/input/mentioned-names.js";
import { NameNodes } from "../../src/check/input/name-nodes.js";
import { Owners } from "../../src/check/input/owners.js";
import { withoutSecrets } from "../../src/check/input/secrets.js";
import { readSite } from "../../src/check/input/site.js";
import { VERSIONS } from "../../src/emulator/versions/versions.js";

const read = (text, variables = {}) => readBeelineScript({ name: "f", text }, new Map(Object.entries(variables)));
const textsOf = (text, variables) => read(text, variables).statements.map((statement) => statement.text);
const definitions = (text) => definitionsOf(read(text).statements);

describe("Beeline's output formats give the same statements", () => {
  const framed = readFileSync("examples/warehouse/tables.sql", "utf8");
  const results = framed
    .split(/^\| +createtab_stmt +\|$/m)
    .slice(1)
    .map((box) => Array.from(box.matchAll(/^\| (.*?) *\|$/gm), ([, cell]) => cell));
  const printed = (header, row) => results.flatMap((cells) => [...header, ...cells.map(row)]).join("\n");
  const squeezed = (text) => textsOf(text).map((statement) => statement.replace(/\s+/g, " "));
  const session = (cells) => [
    "[dba@edge ~]$ beeline -n dba -p hunter2",
    "SLF4J: Class path contains multiple SLF4J bindings.",
    "0: jdbc:hive2://h:10000/> show create table x;",
    "INFO  : Compiling command(queryId=hive_1): show create table x",
    "createtab_stmt",
    ...cells,
    `${cells.length} rows selected (0.1 seconds)`,
  ];

  test.each(
    Object.entries({
      "tsv2 without a header": printed([], String),
      csv2: printed(["createtab_stmt"], (cell) => (cell.includes(",") ? `\0${cell}\0` : cell)),
      "quoted csv2": printed(["createtab_stmt"], (cell) =>
        /[,"]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell,
      ),
      csv: printed(["'createtab_stmt'"], (cell) => `'${cell}'`),
      vertical: printed([], (cell) => `createtab_stmt  ${cell}\n`),
      "a terminal's log": results.flatMap(session).join("\n"),
      CRLF: framed.replaceAll("\n", "\r\n"),
    }),
  )("%s", (_, text) => {
    expect(squeezed(framed)).toHaveLength(9);
    expect(squeezed(text)).toEqual(squeezed(framed));
  });
});

test("a damaged definition takes no other with it unnoticed", () => {
  const frame = (...cells) => ["+--+", "| createtab_stmt |", "+--+", ...cells.map((cell) => `| ${cell} |`), "+--+"];
  const cutOff = frame("CREATE TABLE `a`(", "  `x` int COMMENT 'cut o");
  const { statements, unread } = read(
    [...cutOff, ...frame("CREATE VIEW `b` AS SELECT 1"), ...frame("CREATE\u00a0VIEW")].join("\n"),
  );
  expect(statements.map(({ line }) => line)).toEqual([4, 10]);
  expect(unread).toEqual([expect.stringMatching(/^f:15: This definition was not read/)]);
  expect(read("SELECT 'open;\nCREATE TABLE `c`(x int)").unread).toEqual([expect.stringMatching(/^f:2: /)]);
});

test("a client's error, or a !quit before a definition, is a place that was not read", () => {
  const { statements, unread } = read(
    "Error: user [dba] doesn't have [SELECT]\nCREATE TABLE `a`(x int);\n!quit\ncreate external table b (x int)",
  );
  expect(statements.map(({ line }) => line)).toEqual([2]);
  expect(unread.toSorted()).toEqual([expect.stringMatching(/^f:1: The client/), expect.stringMatching(/^f:3: /)]);
});

test.each(["db_${env}.t (x INT)", "d.t_${n} (x INT)", "größe (x INT)", "my-table (x INT)", '"t" (x INT)'])(
  "CREATE TABLE %s is not taken for a shorter name",
  (rest) => {
    const [{ subject, creates }] = definitions(`CREATE TABLE ${rest}`);
    expect([subject, creates]).toEqual([undefined, "table"]);
  },
);

test.each([
  ["SELECT v, w FROM a x, b AS y, `e`.`c` JOIN (f JOIN g ON 1=1) ON x.v = 1, e.h", "d.a d.b d.f d.g e.c e.h"],
  ["SELECT v FROM (SELECT w FROM a) s -- from b", "d.a d.select"],
  ["CREATE TABLE n (v INT COMMENT 'from a', FOREIGN KEY (v) REFERENCES b (w))", "d.b d.n"],
  ["CREATE TABLE n LIKE e.a", "d.n e.a"],
])("%s uses %s", (text, names) => expect([...tablesIn(text, "d")].sort().join(" ")).toBe(names));

test("a column is not taken for the view of that name", () => {
  const statements = [
    "CREATE VIEW w AS SELECT * FROM v",
    "CREATE VIEW v AS SELECT w FROM t",
    "CREATE TABLE t (v INT, w INT)",
  ];
  for (const given of [statements, statements.toReversed()]) {
    expect(inCreationOrder(definitions(given.join(";"))).map(({ text }) => text)).toEqual(statements.toReversed());
  }
});

test("Beeline's commands are skipped, but only between statements", () => {
  const { statements, notices } = read(
    "!sh mysql -phunter2 isn't run\n# a comment\nSELECT a FROM t WHERE\n!flag;\n!echo hi\nsource x.hql;\nSELECT 2;\n!quit\nSELECT 3;",
  );
  expect(statements.map(({ line, text }) => [line, text])).toEqual([
    [3, "SELECT a FROM t WHERE\n!flag"],
    [7, "SELECT 2"],
  ]);
  expect(notices).toEqual([expect.stringMatching(/^f:1: !sh was skipped/), expect.stringMatching(/^f:6: source/)]);
});

test("variables come from the options and from SET, and an unknown one stays", () => {
  const script = "SET hivevar:b=${a}2; SELECT '${hivevar:b}', '${env:USER}', '${db_password}'";
  expect(textsOf(script, { a: "1", db_password: "hunter2" })).toEqual(["SELECT '12', '${env:USER}', '***'"]);
});

test.each([
  ["'hive.sql.dbcp.password'='hun\\'ter2', 'a'='b'", "'hive.sql.dbcp.password'='***', 'a'='b'"],
  ['"es.net.http.auth.pass" = "hunter2"', `"es.net.http.auth.pass" = '***'`],
  ["SET fs.s3a.secret.key = hunter2", "SET fs.s3a.secret.key =***"],
  ["'s3n://AKIA:hun/ter2@bucket/x'", "'s3n://bucket/x'"],
  ["'jdbc:mysql://h/db?user=a&password=hunter2&ssl=true'", "'jdbc:mysql://h/db?user=a&password=***&ssl=true'"],
  ["'jdbc:oracle:thin:scott/hunter2@h:1521'", "'jdbc:oracle:thin:@h:1521'"],
])("the secret in %s is masked", (text, masked) => expect(withoutSecrets(text)).toBe(masked));

test.each([
  "LOCATION 'hdfs://nn:8020/user/a@b'",
  "LOCATION 'abfs://box@account/x'",
  "UPDATE users SET a=1,password=upper(password),token=2",
  "SET hive.cbo.bypass=true",
])("%s holds no secret", (text) => expect(withoutSecrets(text)).toBe(text));

test("a name without a database takes it from USE, or from the locations", () => {
  const namesOf = (text) => definitions(text).map(({ subject }) => `${subject.dbName}.${subject.tableName}`);
  const located = (name, database) => `CREATE TABLE ${name} (x INT) LOCATION '/w/${database}.db/${name}';`;
  expect(namesOf(`CREATE VIEW v AS SELECT 1; ${located("t", "a")} USE b; ${located("u", "a")}`)).toEqual([
    "a.v",
    "a.t",
    "b.u",
  ]);
  expect(namesOf(`${located("t", "a")} ${located("t", "b")} CREATE TABLE \`U\` (x INT)`)).toEqual([
    "a.t",
    "b.t",
    "default.u",
  ]);
});

test("a statement waits for what it names, and a DROP stays before its CREATE", () => {
  const statements = [
    "CREATE VIEW a AS SELECT * FROM b",
    "ALTER TABLE c ADD COLUMNS (y INT)",
    "CREATE VIEW b AS SELECT * FROM default.c",
    "DROP TABLE IF EXISTS c",
    "CREATE TABLE c (x INT)",
    "CREATE TABLE d (x INT)",
  ];
  const order = (wanted) =>
    inCreationOrder(definitions(statements.join(";")), wanted).map(({ text }) => statements.indexOf(text));
  expect(order()).toEqual([3, 4, 1, 2, 0, 5]);
  expect(order(new Set(["default.b"]))).toEqual([3, 4, 1, 2]);
});

test("owners are found by path, on any NameNode, in a frame or not", () => {
  const nameNodes = new NameNodes(["'hdfs://prod/a' 'hdfs://prod:8020/b' 'hdfs://old/a'"]);
  const text = [
    "Found 3 items",
    "drwxr-x---+  - etl domain users          0 2020-01-02 03:04 hdfs://prod/w/with space",
    "| drwxrwxrwt   - bi hdfs 0 2020-01-02 03:04 hdfs://old/w/t    |",
    "drwxr-xr-x   - spark hdfs 0 2020-01-02 03:04 /w/t/y=1/m=2",
    "-rw-r--r--   3 etl hdfs 12 2020-01-02 03:04 /w/file",
  ].join("\r\n");
  const owners = new Owners([{ name: "ls", text }], nameNodes);
  const ownerOf = (uri) => owners.of(nameNodes.relocate(uri));
  expect(["/w/with space", "hdfs://old/w/t", "hdfs://prod/w/t", "/w/file"].map(ownerOf)).toEqual([
    "etl",
    "bi",
    undefined,
    undefined,
  ]);
  expect(owners.otherOwnerOfPartitions("hdfs://source:8020/w/t")).toBe("spark");
  expect(() => new Owners([{ name: "ls", text: "total 0" }], nameNodes)).toThrow("ls: no line of it");
});

describe("hive-site.xml", () => {
  const property = (name, value, more = "") =>
    `<property><name> ${name} </name><value>${value}</value>${more}</property>`;
  const site = (...lines) =>
    readSite({ name: "site", text: `<configuration>\n${lines.join("\n")}\n</configuration>` }, [VERSIONS["hdp-3.1"]]);

  test("is read as Hadoop reads it", () => {
    const { conf, nameNode, ignored, notices } = site(
      `<!-- ${property("hive.repl.cm.enabled", "false")} -->`,
      property("hive.txn.timeout", "300L", "<final>true</final>"),
      property("hive.txn.timeout", "5"),
      property("hive.repl.cm.retain", "1"),
      property("hive.repl.cm.retain", "<![CDATA[48]]>"),
      property("hive.repl.rootdir", ""),
      property("root", "hdfs://Prod/apps"),
      property("hive.metastore.warehouse.dir", "${root}/${user.name}"),
    );
    expect(conf).toEqual({
      "hive.txn.timeout": "300L",
      "hive.repl.cm.retain": "48",
      "hive.metastore.warehouse.dir": "/apps/hive",
    });
    expect([nameNode, ignored, notices]).toEqual(["prod", ["root"], []]);
  });

  test("leaves out, with a notice, what cannot be used", () => {
    const { conf, notices } = site(
      property("hive.txn.timout", "1"),
      property("hive.txn.timeout", "soon"),
      property("hive.test.mode", "true"),
      property("hive.repl.rootdir", "s3a://bucket/repl"),
      property("hive.repl.cmrootdir", "/${db.password}"),
      property("db.password", "hunter2"),
    );
    expect(conf).toEqual({});
    expect(notices).toEqual([
      "site:2: hive.txn.timout has no effect. Did you mean hive.txn.timeout?",
      "site:3: hive.txn.timeout expects a time such as 300s or 1h, not 'soon'. It keeps its default.",
      "site:4: hive.test.mode was left out, as hivesim emulates it only as false.",
      "site:5: hive.repl.rootdir keeps its default, as hivesim emulates no file system but HDFS.",
      "site:6: hive.repl.cmrootdir keeps its default, as the value of ${db.password} is not known here.",
    ]);
  });

  test("that is malformed is refused at its line, and not quoted", () => {
    expect(() => site("", property("db.password", "a<hunter2"))).toThrow(/^site:3: it is not well-formed(?!.*hunter)/);
  });
});
