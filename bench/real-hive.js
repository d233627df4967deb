// hivesim beside real Apache Hive 3.1.3, on the same scenario and the same statements. Hive runs as
// conformance/hive sets it up: on loopback, without YARN, and with its polling intervals at 10 ms.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import hive from "hive-driver";
import { installed, medianMs, node, table, time } from "./measure.js";
import { setUp, statements, twentySteps, warmStatementMs } from "./workload.js";

const WARM_UP_ROUNDS = 10;
const ROUNDS = 5;

/** Gives the arguments for `--live`, and a way to stop the two clusters. */
async function startHive() {
  const command = ["--import", "tsx", "conformance/main.ts", "--serve", "3.1.3"];
  const server = spawn(process.execPath, command, { stdio: ["ignore", "pipe", "inherit"] });
  const endpoints = [];
  for await (const line of createInterface(server.stdout)) if (endpoints.push(line.split(" ")[0]) === 2) break;
  if (endpoints.length < 2) throw new Error("Real Hive did not start.");
  return { endpoints, stop: () => Promise.all([once(server, "exit"), server.kill()]) };
}

/** Each call waits for its statement, so that the client polls for nothing. */
async function connect(endpoint) {
  const { TCLIService, TCLIService_types: types } = hive.thrift;
  const client = new hive.HiveClient(TCLIService, types);
  await client.connect(
    { host: "127.0.0.1", port: Number(endpoint.split(":").at(-1)) },
    new hive.connections.TcpConnection(),
    new hive.auth.PlainTcpAuthentication({ username: "hive", password: "hive" }),
  );
  const session = await client.openSession({ client_protocol: types.TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V10 });
  return {
    sql: async (text) => (await session.executeStatement(text, { runAsync: false })).close(),
    close: () => session.close().then(() => client.close()),
  };
}

async function realStatementMs(endpoint) {
  const session = await connect(endpoint);
  const prepare = async (round) => {
    const database = `warm_${round}_${Date.now()}`;
    for (const sql of setUp(database)) await session.sql(sql);
    return async () => {
      for (const sql of statements(database)) await session.sql(sql);
    };
  };
  await medianMs(WARM_UP_ROUNDS, prepare);
  const ms = await medianMs(ROUNDS, prepare);
  await session.close();
  return ms / statements("d").length;
}

export async function againstRealHive() {
  // The first start may download Hive, and is not timed.
  await (await startHive()).stop();
  return installed({ "twenty.json": twentySteps() }, async (folder) => {
    const run = (...more) => node(folder, "bin/hivesim.js", "run", "twenty.json", ...more);
    const emulatedMs = await medianMs(9, () => () => run());
    const emulatedStatementMs = await warmStatementMs();

    const started = performance.now();
    const { endpoints, stop } = await startHive();
    try {
      const live = () => run(...endpoints.flatMap((endpoint) => ["--live", endpoint]));
      live();
      const coldMs = performance.now() - started;
      const statementMs = await realStatementMs(endpoints[0]);
      const warmMs = await medianMs(3, () => live);
      const row = (name, ours, theirs) => [name, time(ours), time(theirs), Math.round(theirs / ours)];
      return table(
        ["Case", "hivesim", "Hive 3.1.3", "Times faster"],
        [
          row("20 steps as a whole process, with Hive's start", emulatedMs, coldMs),
          row("The same, on a Hive that is up and warm", emulatedMs, warmMs),
          row("A warm statement", emulatedStatementMs, statementMs),
        ],
      );
    } finally {
      await stop();
    }
  });
}
