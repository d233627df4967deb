import type { Cluster } from "../../cluster/cluster.js";
import type { Daemon } from "../../runtime/daemon.js";
import { cleaner } from "./cleaner.js";
import { Initiator } from "./initiator.js";
import { worker, workerRecovery } from "./worker.js";

export function compactorDaemons(cluster: Cluster): Daemon[] {
  return [workerRecovery(cluster), new Initiator(cluster), worker(cluster), cleaner(cluster)];
}
