// What a user waits for, each beside a baseline that needs no Hive.
import initSqlJs from "sql.js";
import { installed, medianMs, node, table, time } from "./measure.js";
import { freshClusters, setUp, statements, twentySteps, warmStatementMs } from "./workload.js";

const wholeProcess = () =>
  installed({ "twenty.json": twentySteps() }, async (folder) => {
    const processMs = (...args) => medianMs(9, () => () => node(folder, ...args));
    const ms = await processMs("bin/hivesim.js", "run", "twenty.json");
    return ["20 steps as a whole process", ms, "`node -e 0`", await processMs("-e", "0")];
  });

async function idleMonth() {
  const hive = await freshClusters();
  hive.sql([...setUp("d"), ...statements("d").slice(0, 3)].join(";"));
  hive.step({ policy: "dr", database: "d" });
  hive.step({ replicate: "dr" });
  return () => hive.step({ advance: "30d" });
}

export async function latency() {
  const database = new (await initSqlJs()).Database();
  database.exec("CREATE TABLE t (id INT)");
  const bareMs = await medianMs(2000, (round) => () => database.exec(`INSERT INTO t VALUES (${round})`));
  const bare = ["an INSERT in bare sql.js", bareMs];
  const rows = [
    await wholeProcess(),
    ["A warm statement", await warmStatementMs(), ...bare],
    ["A fresh pair of clusters", await medianMs(200, () => freshClusters), ...bare],
    ["`advance: 30d` on two idle clusters", await medianMs(50, idleMonth), ...bare],
  ];
  return table(
    ["Case", "Median", "Baseline", "Ratio"],
    rows.map(([name, ms, baseline, baseMs]) => [
      name,
      time(ms),
      `${baseline}: ${time(baseMs)}`,
      (ms / baseMs).toFixed(1),
    ]),
  );
}
