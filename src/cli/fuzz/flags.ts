// The flags that shape a campaign. Every command loads this file for its help, so it imports only types.
import type { Shard } from "../../sweep/shard.js";

export const DEFAULT_STEPS = 50;

export interface CampaignFlags {
  readonly seed?: number;
  readonly runs?: number;
  readonly time?: number;
  readonly steps: number;
  readonly workers?: number;
  readonly shard?: Shard;
  readonly hive?: string;
  readonly quirk?: readonly string[];
  /** False with `--no-quirks`. */
  readonly quirks?: boolean;
  readonly breakRules?: boolean;
  readonly keepGoing?: boolean;
}
