import { setHeapSize } from "../../sim/budget.js";
import { Simulation } from "../../sim/simulation.js";
import { IOException, UnknownHostException } from "../hdfs/errors.js";
import { assertEmulated, Hdfs, LOCAL_FILE_SYSTEM } from "../hdfs/hdfs.js";
import { Namespace } from "../hdfs/namespace.js";
import type { ReplHandler } from "../hiveql/repl-handler.js";
import { loadSqlite } from "../metastore/backend/connection.js";
import { isEmulatedFailure } from "../values/failures.js";
import { Cluster, type ClusterSpec } from "./cluster.js";
import "../runtime/trace.js";

interface Host {
  /** The size of the heap, from which the limits of a run follow. Without it, a run has none. */
  readonly heapBytes?: number;
  /** Gives the address of SQLite's WebAssembly, in a browser. */
  readonly locateFile?: () => string;
}

/** The engine's only asynchronous step, needed once in each thread. In Node, call it through src/host/. */
export async function loadEngine({ heapBytes = Number.POSITIVE_INFINITY, ...sqlite }: Host = {}): Promise<void> {
  setHeapSize(heapBytes);
  await loadSqlite(sqlite);
}

export function fileSystemOf(clusterName: string): string {
  return `hdfs://${clusterName}:8020`;
}

/** The clusters of one run, the network between them, and their shared clock. */
export class World {
  readonly sim = new Simulation();
  readonly clusters = new Map<string, Cluster>();
  /** Called with each path that was written, deleted, or renamed from or to. An observer must change nothing. */
  readonly fileObservers: ((fileSystem: string, path: readonly string[]) => void)[] = [];
  private readonly fileSystems = new Map<string, { readonly clusterName: string; readonly namespace: Namespace }>();
  private readonly cuts = new Set<string>();

  constructor(specs: readonly ClusterSpec[], replHandler: ReplHandler) {
    this.sim.isExpected = isEmulatedFailure;
    const nowMs = (): number => this.sim.nowMs;
    for (const { name } of specs) {
      const fileSystem = fileSystemOf(name);
      const namespace = new Namespace(fileSystem, nowMs, this.sim.budget, (path) => {
        for (const observer of this.fileObservers) observer(fileSystem, path);
      });
      this.fileSystems.set(fileSystem, { clusterName: name, namespace });
    }
    try {
      for (const spec of specs) {
        // LOAD DATA LOCAL reads this emulated disk, never the host's.
        let local: Namespace | undefined;
        const client = (from?: string): Hdfs =>
          new Hdfs(fileSystemOf(spec.name), (fileSystem) => {
            if (fileSystem !== LOCAL_FILE_SYSTEM) return this.connect(fileSystem, from);
            local ??= new Namespace(LOCAL_FILE_SYSTEM, nowMs, this.sim.budget);
            return local;
          });
        const wiring = {
          sim: this.sim,
          hdfs: client(spec.name),
          inspector: client(),
          replHandler,
          peers: this.clusters,
        };
        this.clusters.set(spec.name, new Cluster(spec, wiring));
      }
    } catch (error) {
      this.close();
      throw error;
    }
  }

  cluster(name: string): Cluster {
    const cluster = this.clusters.get(name);
    if (!cluster) throw new Error(`No cluster is named ${name}`);
    return cluster;
  }

  /** The cluster whose file system holds a qualified URI. */
  clusterOf(uri: string): Cluster | undefined {
    return [...this.clusters.values()].find((cluster) => uri.startsWith(`${cluster.hdfs.defaultUri}/`));
  }

  disconnect(first: string, second: string): void {
    this.cuts.add(`${first} ${second}`).add(`${second} ${first}`);
  }

  reconnect(first: string, second: string): void {
    this.cuts.delete(`${first} ${second}`);
    this.cuts.delete(`${second} ${first}`);
  }

  isCut(first: string, second: string): boolean {
    return this.cuts.has(`${first} ${second}`);
  }

  /** Frees the metastores, which live outside the garbage collector's reach. */
  close(): void {
    for (const cluster of this.clusters.values()) cluster.backend.close();
  }

  private connect(fileSystem: string, from: string | undefined): Namespace {
    const found = this.fileSystems.get(fileSystem);
    if (!found) {
      assertEmulated(fileSystem);
      const known = [...this.fileSystems.keys()].join(", ");
      throw new UnknownHostException(
        `java.net.UnknownHostException: ${fileSystem}. The file systems here are ${known}`,
      );
    }
    const { clusterName, namespace } = found;
    if (from === undefined || from === clusterName) return namespace;
    if (this.isCut(from, clusterName)) {
      throw new IOException(`No route to host from ${from} to ${clusterName}:8020: the network is cut`);
    }
    if (!this.cluster(clusterName).running) {
      throw new IOException(
        `Call from ${from} to ${clusterName}:8020 failed: connection refused, the cluster is stopped`,
      );
    }
    return namespace;
  }
}
