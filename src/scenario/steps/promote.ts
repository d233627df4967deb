import { HiveException } from "../../emulator/values/errors.js";
import { protocolOf } from "../../replicator/protocol/handler.js";
import { PLACED } from "../format/modifiers.js";
import { defineAction } from "./action.js";
import { databaseName, policiesOf } from "./policy.js";

export const promote = defineAction({
  name: "promote",
  keys: { promote: databaseName.describe("Failover: ends the link into this database and the policy that feeds it.") },
  modifiers: [...PLACED, "error"],
  run({ promote: database }, { cluster, state }) {
    cluster.assertRunning();
    const protocol = protocolOf(cluster);
    const feeders = policiesOf(state).filter(({ route }) => route.to === cluster.name && route.into === database);
    if (!protocol.isReplica(cluster, database) && feeders.length === 0) {
      throw new HiveException(`${database} on ${cluster.name} is not a replica. "on" names the cluster to promote.`);
    }
    for (const feeder of feeders) {
      // A background run that the failover ends needs no `continue`, just as a killed one needs none.
      const background = state.backgroundSteps.find(({ process }) => process === feeder.activeProcess);
      if (background) background.isCollected = true;
      feeder.end(`${database} on ${cluster.name} was promoted`);
    }
    protocol.promote(cluster, database);
  },
});
