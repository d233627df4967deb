// A real source and replica, and steps that run on them.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HiveException } from "../../src/emulator/values/errors.js";
import { type Result, textResult } from "../../src/emulator/values/result.js";
import { parseEndpoints } from "../../src/live/address.js";
import { LiveRunner } from "../../src/live/live-runner.js";
import type { RunnerSetup } from "../../src/scenario/format/setup.js";
import { HarnessError } from "../errors.js";
import { HOME } from "./install.js";
import type { Release } from "./releases.js";
import { type RealCluster, startCluster } from "./start.js";

type Clusters = Readonly<Record<string, RealCluster>>;

const runningFile = (release: Release): string => join(HOME, release, "running.json");

export class Pair {
  private constructor(
    readonly clusters: Clusters,
    readonly stop: () => Promise<unknown>,
  ) {}

  static async start(release: Release): Promise<Pair> {
    const [source, replica] = await Promise.all([startCluster(release), startCluster(release)]);
    return new Pair({ source, replica }, () => Promise.all([source.stop(), replica.stop()]));
  }

  /** The pair that another process offers, if it is still there. Its ports mean nothing once that has ended. */
  static find(release: Release): Pair | undefined {
    if (!existsSync(runningFile(release))) return undefined;
    const { pid, clusters } = JSON.parse(readFileSync(runningFile(release), "utf8"));
    try {
      process.kill(pid, 0);
      return new Pair(clusters, async () => {});
    } catch {
      return undefined;
    }
  }

  /** Lets `find` give this pair until the process ends. */
  offer(release: Release): void {
    writeFileSync(runningFile(release), JSON.stringify({ pid: process.pid, clusters: this.clusters }));
    process.on("exit", () => rmSync(runningFile(release), { force: true }));
  }

  /** Without the guard of `--live`, which would keep bad statements from these throwaway servers. */
  open(setup: RunnerSetup): Promise<LiveRunner> {
    const endpoints = Object.entries(this.clusters).map(([name, { url }]) => `${name}=${url}/;user=hive`);
    const metastore = (cluster: string, sql: string): Promise<Result> => this.queryBackend(cluster, sql);
    return LiveRunner.open(setup, parseEndpoints(endpoints, {}), { unguarded: true, metastore });
  }

  /** Removes what a scenario has made. Only the logs and counters of the backend go on. */
  async clear(): Promise<void> {
    const names = Object.keys(this.clusters);
    const runner = await this.open({ clusters: names.map((name) => ({ name })) });
    const run = async (on: string, sql: string): Promise<Result | undefined> => {
      const { result, failures } = await runner.execute({ on, sql });
      if (failures[0]) throw new HarnessError(`Could not clear ${on}: ${sql}: ${failures[0].message}`);
      return result;
    };
    for (const name of names) {
      for (const [database] of (await run(name, "SHOW DATABASES"))?.rows ?? []) {
        if (database === "default") continue;
        await run(name, `ALTER DATABASE \`${database}\` SET DBPROPERTIES ('repl.source.for'='')`);
        await run(name, `DROP DATABASE \`${database}\` CASCADE`);
      }
      await run(name, "dfs -rm -r -f -skipTrash /data /apps/hive/*/* /warehouse/tablespace/*/hive/*");
    }
    await runner.close();
  }

  private async queryBackend(cluster: string, sql: string): Promise<Result> {
    const response = await fetch(this.clusters[cluster]?.backend ?? "", { method: "POST", body: sql });
    if (!response.ok) throw new HiveException(String(await response.json()));
    const [names, ...rows] = (await response.json()) as [string[], ...(string | null)[][]];
    return { ...textResult(names, rows), ordered: /\border\s+by\b/i.test(sql) };
  }
}
