import { expect, test } from "vitest";
import { startStaging } from "./harness.js";

const scenario = (conf, steps = [{ sql: "CREATE DATABASE a" }]) =>
  JSON.stringify({ clusters: { source: { conf } }, steps });

test("a conf that the server has already lets the scenario run, however it is spelt", async () => {
  const staging = await startStaging(undefined, "", { source: { conf: { "hive.txn.timeout": "600" } } });
  const conf = { "metastore.txn.timeout": "10m", "hive.create.as.acid": "TRUE", "javax.jdo.option.ConnectionURL": "x" };
  expect(await staging.run(scenario(conf))).toMatchObject({ run: { failures: [] } });
});

test("a conf that only the metastore could change skips it, with the server's value", async () => {
  const { skip, run } = await (await startStaging()).run(scenario({ "hive.strict.managed.tables": "false" }));
  expect(run).toBeUndefined();
  expect(skip.message).toBe(
    "The server of source has hive.strict.managed.tables=true, and a session cannot make it false.",
  );
});

test("a conf that the emulator refuses is not passed over on a server either", async () => {
  const { skip } = await (await startStaging()).run(scenario({ "hive.compat": "latest" }));
  expect(skip.message).toBe("The server of source does not tell its hive.compat, and a session cannot make it latest.");
});

test("a session's conf holds on every connection, and after RESET", async () => {
  const key = "hive.exec.drop.ignorenonexistent";
  const fails = (sql, connection) => ({ sql: `${sql}; DROP TABLE a.missing`, connection, error: 10001 });
  const steps = [fails("CREATE DATABASE a"), fails("USE a", "other"), fails(`SET ${key}=true; RESET`)];
  expect((await (await startStaging()).run(scenario({ [key]: "false" }, steps))).run.failures).toEqual([]);
});
