// hivesim beside a warm Apache Hive, like for like. Hive runs as conformance/hive sets it up: on loopback, without
// YARN, and with its polling intervals at 10 ms. It gets plain blocking calls, and no cleaning up is timed.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { installed, medianMs, node, table, time } from "./measure.js";
import { connect } from "./thrift-client.js";
import { replLoad, setUp, statements, TOTALS, twentySteps, warmStatementMs } from "./workload.js";

/** Each real release, by its name in conformance/hive/releases.ts, with the version that emulates it. */
const RELEASES = [
  { name: "3.1.3", release: "3.1.3", version: "hdp-3.1" },
  { name: "4.0.1", release: "hive-4.0", version: "hive-4.0" },
];

const WARM_UP_ROUNDS = 10;
const ROUNDS = 5;

let databases = 0;
const freshDatabase = () => `bench_${++databases}`;

/** Starts a server of two clusters, and gives `work` a session on each. `portsIn` reads them from its output so far. */
async function served(args, portsIn, work) {
  const server = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(server, "exit");
  try {
    const lines = [];
    for await (const line of createInterface(server.stdout)) {
      lines.push(line);
      if (portsIn(lines).length === 2) break;
    }
    assert(lines.length > 0 && portsIn(lines).length === 2, `${args.join(" ")} did not start.`);
    const sessions = await Promise.all(portsIn(lines).map(connect));
    const result = await work(...sessions);
    for (const session of sessions) await session.close();
    return result;
  } finally {
    server.kill();
    await exited;
  }
}

const onRealHive = (release, work) =>
  served(
    ["--import", "tsx", "conformance/main.ts", "--serve", release],
    (lines) => lines.flatMap((line) => /^(?:source|replica)=\S+:(\d+) /.exec(line)?.[1] ?? []).map(Number),
    work,
  );

export const onEmulator = (version, work) =>
  served(
    ["bin/hivesim.js", "serve", "--hive", version, "--port", "0"],
    ([line]) => Object.values(JSON.parse(line).clusters).map(({ port }) => port),
    work,
  );

async function warmMedianMs(prepare) {
  await medianMs(WARM_UP_ROUNDS, prepare);
  return medianMs(ROUNDS, prepare);
}

export async function clientStatementMs(session) {
  const ms = await warmMedianMs(async () => {
    const database = freshDatabase();
    for (const sql of setUp(database)) await session.sql(sql);
    return async () => {
      for (const sql of statements(database)) await session.sql(sql);
    };
  });
  return ms / statements("d").length;
}

/** The statements of `twentySteps`, on sessions that are open already. */
export async function blockingScenarioMs(version, source, replica) {
  const [setting] = await source.firstRow("SET hive.repl.rootdir");
  const [, rootDir] = setting.split("=");
  return warmMedianMs(() => async () => {
    const database = freshDatabase();
    for (const sql of [...setUp(database), ...statements(database)]) await source.sql(sql);
    const [directory] = await source.firstRow(`REPL DUMP ${database}`);
    await replica.sql(replLoad(version, database, directory, rootDir));
    const totals = await replica.firstRow(`SELECT count(*), sum(v) FROM ${database}.t`);
    assert.deepEqual(totals.map(Number), TOTALS);
  });
}

export async function emulatorFigures(version) {
  return {
    scenarioMs: await installed({ "twenty.json": twentySteps(version) }, (folder) =>
      medianMs(9, () => () => node(folder, "bin/hivesim.js", "run", "twenty.json")),
    ),
    clientMs: await onEmulator(version, clientStatementMs),
    libraryMs: await warmStatementMs(version),
  };
}

async function rowsOf({ name, release, version }) {
  const ours = await emulatorFigures(version);
  const theirs = await onRealHive(release, async (source, replica) => ({
    statementMs: await clientStatementMs(source),
    scenarioMs: await blockingScenarioMs(version, source, replica),
  }));
  const row = (figure, ourMs, theirMs) => [name, figure, time(ourMs), time(theirMs), Math.round(theirMs / ourMs)];
  return [
    row("A whole scenario", ours.scenarioMs, theirs.scenarioMs),
    row("A statement, with the same client on both", ours.clientMs, theirs.statementMs),
    row("A statement, through the library", ours.libraryMs, theirs.statementMs),
  ];
}

export async function againstRealHive() {
  const rows = [];
  for (const release of RELEASES) rows.push(...(await rowsOf(release)));
  return table(["Hive", "Figure", "hivesim", "Hive", "Times faster"], rows);
}
