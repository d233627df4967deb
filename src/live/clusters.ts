// The live servers of one run, and the one way by which a scenario's statements reach them.
import { setTimeout as sleep } from "node:timers/promises";
import type { Statement } from "../emulator/hiveql/ast/statement.js";
import type { Result } from "../emulator/values/result.js";
import { Endpoint } from "../replicator/policy/endpoint.js";
import { block, type Operation } from "../sim/operation.js";
import { Simulation } from "../sim/simulation.js";
import { type Address, urlSettings } from "./address.js";
import { LiveError, Refusal } from "./errors.js";
import { checkSettings } from "./guard/allow-lists.js";
import { cleanUp } from "./guard/clean-up.js";
import { Guard } from "./guard/guard.js";
import type { OwnDump } from "./guard/replication.js";
import { ServerError } from "./hive-connection.js";
import { LiveServer, OWN_CONNECTION } from "./live-server.js";
import { tryParse } from "./statement.js";

export interface ClusterOptions {
  /** For one statement. Ten minutes by default. */
  readonly timeoutMs?: number;
  /** Cancels the statement that is running, and fails all later ones. */
  readonly signal?: AbortSignal;
  /** Sends every statement, whatever it changes, and drops nothing. Only for a server that is thrown away. */
  readonly unguarded?: boolean;
}

const DEFAULT_TIMEOUT_MS = 600_000;
const MAX_PAUSE_MS = 1000;
const HAS_HEADER_ROW = /^show\s+(transactions|compactions|locks)\b/i;

export class LiveClusters {
  /** Runs the policies and carries the trace. Its clock counts only their waits between attempts. */
  readonly sim = new Simulation();
  private readonly guards = new Map<string, Guard>();
  /** The statement that a policy waits for. */
  private awaited: Promise<unknown> | undefined;

  constructor(
    addresses: ReadonlyMap<string, Address>,
    private readonly options: ClusterOptions,
  ) {
    const dumps: OwnDump[] = [];
    for (const [name, address] of addresses) {
      if (!options.unguarded) checkUrl(name, address);
      const server = new LiveServer(name, address, options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
      this.guards.set(name, new Guard(server, dumps, () => [...this.guards.values()]));
    }
  }

  get servers(): LiveServer[] {
    return [...this.guards.values()].map(({ server }) => server);
  }

  server(name: string): LiveServer {
    return this.guard(name).server;
  }

  assertNotInterrupted(): void {
    if (this.options.signal?.aborted) throw interrupted();
  }

  async execute(cluster: string, connectionName: string, text: string): Promise<Result> {
    const { signal, unguarded } = this.options;
    this.assertNotInterrupted();
    const guard = this.guard(cluster);
    const connection = await guard.server.connect(connectionName);
    // What the guard reads must be what the server runs.
    const sql = unguarded ? text : await connection.substitute(text);
    const statement = tryParse(sql);
    const send = async (): Promise<Result> => {
      // The guard may have waited for a long time, so the signal is checked again.
      this.assertNotInterrupted();
      this.sim.emit({ type: "statement", sql }, cluster);
      try {
        return await connection.execute(sql, signal);
      } catch (error) {
        if (error instanceof ServerError) {
          this.sim.emit({ type: "statement-failed", code: error.code, message: error.message }, cluster);
        }
        throw error;
      }
    };
    const result = await (unguarded ? send() : guard.pass(sql, statement, connection, send));
    if (statement?.kind === "reset") await guard.server.applyConf(connection, statement.keys);
    if (statement?.kind === "use") connection.database = statement.database;
    if (result.columns.length === 0) return result;
    return { ...result, ordered: isOrdered(sql, statement), ...(HAS_HEADER_ROW.test(sql) && { headerRows: 1 }) };
  }

  /** A cluster as a policy sees it. The policy's operations must be run with `perform`. */
  endpoint(cluster: string): Endpoint {
    return new Endpoint((sql) => this.blockOn(this.execute(cluster, OWN_CONNECTION, sql)));
  }

  /** Runs an operation to its end, in wall time. */
  async perform(work: Operation): Promise<void> {
    const { sim } = this;
    const process = sim.spawn(work, { name: "the step" });
    for (sim.settle(); process.alive; sim.settle()) {
      if (this.awaited) await this.awaited;
      else if (this.options.signal?.aborted) sim.interrupt(process, interrupted());
      else {
        const pauseMs = Math.min(process.wakeAtMs - sim.nowMs, MAX_PAUSE_MS);
        await sleep(pauseMs);
        sim.advance(pauseMs);
      }
    }
    process.result();
  }

  /** Drops the run's databases unless it `keeps` them. Returns a notice for each thing that stays on a server. */
  async close(keeps: boolean): Promise<string[]> {
    const notices: string[] = [];
    // Sessions close first, since a scenario's open transaction would hold locks that block the drops.
    for (const server of this.servers) await server.disconnectAll();
    for (const guard of this.guards.values()) {
      const { server, databases } = guard;
      try {
        if (!keeps) notices.push(...(await cleanUp(guard)));
        else if (databases.size > 0) notices.push(`Kept ${[...databases].join(", ")} on ${server.name}.`);
        notices.push(...(await guard.replayed.notices()));
      } finally {
        await server.disconnectAll();
      }
    }
    return notices;
  }

  private guard(cluster: string): Guard {
    const guard = this.guards.get(cluster);
    if (!guard) throw noEndpoint(cluster);
    return guard;
  }

  /** Blocks the simulated process until the real statement has ended. */
  private *blockOn(promise: Promise<Result>): Operation<Result> {
    let outcome: PromiseSettledResult<Result> | undefined;
    this.awaited = Promise.allSettled([promise]).then(([settled]) => {
      outcome = settled;
      this.awaited = undefined;
    });
    yield block(() => outcome !== undefined, "a live statement");
    if (outcome?.status === "fulfilled") return outcome.value;
    throw outcome?.reason;
  }
}

/** A URL's settings hold for every statement, so they must be ones that a scenario could set. */
function checkUrl(cluster: string, address: Address): void {
  try {
    checkSettings(urlSettings(address));
  } catch (error) {
    throw error instanceof Refusal ? new LiveError(`The URL of ${cluster} ${error.reason}.`) : error;
  }
}

function interrupted(): LiveError {
  return new LiveError("The run was interrupted.");
}

export function noEndpoint(cluster: string): LiveError {
  return new LiveError(`The cluster ${cluster} has no endpoint. Add --live ${cluster}=hive2://HOST:PORT.`);
}

/** As in the emulator: a query's order counts if it asks for one, and that of most listings. */
function isOrdered(sql: string, statement: Statement | undefined): boolean {
  if (!statement) return /^(show|desc)|\border\s+by\b[^)]*$/i.test(sql);
  return statement.kind === "query" ? statement.orderBy.length > 0 : statement.kind !== "show-compactions";
}
