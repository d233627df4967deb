import { assertUpgradable, upgradeCluster } from "../../emulator/cluster/upgrade/upgrade.js";
import { textResult } from "../../emulator/values/result.js";
import { VERSIONS } from "../../emulator/versions/versions.js";
import { mapped } from "../../sim/operation.js";
import { flag, keyOf, name } from "../format/fields.js";
import { RETURNS_ROWS } from "../format/modifiers.js";
import { defineAction } from "./action.js";

export const upgrade = defineAction({
  name: "upgrade",
  keys: {
    upgrade: name.describe("Stops this cluster if it runs, upgrades it in place and starts it."),
    to: keyOf("version", VERSIONS).describe("The version that it runs afterwards."),
    "compact-first": flag.optional().describe("false skips the pre-upgrade compaction."),
  },
  modifiers: [...RETURNS_ROWS, "fault", "error"],
  clusterKeys: ["upgrade"],
  run(step, context) {
    const cluster = context.world.cluster(step.upgrade);
    assertUpgradable(cluster, step.to);
    context.expectDeaths(cluster);
    cluster.stop();
    const work = mapped(upgradeCluster(cluster, step.to, step["compact-first"] ?? true), (tables) => {
      cluster.start();
      return textResult(
        ["table", "before", "after", "location"],
        tables.map(({ name, before, after, location }) => [name, before, after, location || null]),
      );
    });
    return context.perform(work, { host: cluster.name });
  },
});
