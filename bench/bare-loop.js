// The fuzzer's baseline: 15 prepared statements and 6 file operations a step, on the same libraries, with no
// parsing, no Hive and no checking. It prints its steps a second, once V8 has compiled it.
import { Volume } from "memfs";
import initSqlJs from "sql.js";

const { Database } = await initSqlJs();

function bareStepsPerSecond(durationMs) {
  const database = new Database();
  database.exec("PRAGMA journal_mode = memory; PRAGMA synchronous = off; PRAGMA locking_mode = exclusive");
  database.exec("CREATE TABLE t (id INTEGER PRIMARY KEY, name TEXT, n INTEGER)");
  const statements = [
    "INSERT INTO t VALUES (?, 'name', 0)",
    "UPDATE t SET n = n + 1 WHERE id = ?",
    "SELECT * FROM t WHERE id = ?",
  ].map((sql) => database.prepare(sql));
  const start = performance.now();
  let steps = 0;
  while (performance.now() - start < durationMs) {
    const files = new Volume();
    database.exec("BEGIN");
    for (let step = 0; step < 50; step++, steps++) {
      for (let row = 0; row < 5; row++) for (const statement of statements) statement.get([step * 5 + row]);
      const [staged, placed] = [`/warehouse/db/t/staging_${step}`, `/warehouse/db/t/delta_${step}`];
      files.mkdirSync(staged, { recursive: true });
      files.writeFileSync(`${staged}/bucket`, "a row of some text");
      files.renameSync(staged, placed);
      files.readdirSync(placed);
      files.statSync(`${placed}/bucket`);
      files.readFileSync(`${placed}/bucket`, "utf8");
    }
    for (const statement of statements) statement.reset();
    database.exec("ROLLBACK");
  }
  return steps / ((performance.now() - start) / 1000);
}

bareStepsPerSecond(3000);
console.log(bareStepsPerSecond(3000));
