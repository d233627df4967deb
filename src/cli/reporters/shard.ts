// The `shard` field of a JSON report. `hivesim merge` joins only reports whose `campaign` is the same.
import type { Shard } from "../../sweep/shard.js";
import { digestOf, releaseId } from "../disk/digest.js";

/** The options and inputs that decide which runs or cases a campaign has. `merge` quotes their keys to the user. */
type Settings = Record<string, string | number | boolean | undefined>;

export interface ShardLabel extends Shard {
  readonly campaign: Settings;
}

export function shardLabel(
  shard: Shard,
  command: "fuzz" | "sweep",
  options: Settings,
  scenarioDigests: readonly string[],
  vars: ReadonlyMap<string, string> | undefined,
): ShardLabel {
  const campaign = {
    command,
    release: releaseId(),
    ...options,
    "--var": vars && digestOf([...vars].map(([name, value]) => `${name}=${value}`).sort()),
    scenarios: scenarioDigests.length > 0 ? digestOf(scenarioDigests) : undefined,
  };
  return { ...shard, campaign };
}
