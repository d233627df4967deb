// The quirks that acted in a run, and those that would have acted on the shipped build.

import type { World } from "../../emulator/cluster/world.js";
import { isOnIn, type Quirk } from "../../emulator/versions/quirks.js";
import { SHIPPED_VERSION } from "../../emulator/versions/versions.js";
import type { TraceEvent } from "../../sim/trace.js";

export interface QuirkUse {
  readonly quirk: Quirk;
  readonly cluster: string;
  /** False for a quirk that is off, and would have acted on the shipped build. */
  readonly acted: boolean;
  /** What the quirk did the first time. */
  readonly effect: string;
  readonly count: number;
}

export class QuirkTally {
  private readonly byKey = new Map<string, QuirkUse>();

  constructor(private readonly world: World) {}

  add({ quirk, cluster = "", acted, effect }: TraceEvent & { type: "quirk" }): void {
    if (!acted && !this.isOnWhenShipped(quirk, cluster)) return;
    const key = `${quirk} ${cluster} ${acted}`;
    const use = this.byKey.get(key) ?? { quirk, cluster, acted, effect, count: 0 };
    this.byKey.set(key, { ...use, count: use.count + 1 });
  }

  /** The quirks in the order in which they first appeared in the trace. */
  uses(): QuirkUse[] {
    return [...this.byKey.values()];
  }

  private isOnWhenShipped(quirk: Quirk, cluster: string): boolean {
    return this.world.cluster(cluster).profile.asDocumented && isOnIn(SHIPPED_VERSION, quirk);
  }
}

export function describeQuirk({ quirk, cluster, effect, count }: QuirkUse): string {
  return `Quirk ${quirk} acted on ${cluster}${count > 1 ? ` ${count} times. At first` : ":"} it ${effect}.`;
}

/** The quirks that are off, and would have acted on the shipped build. */
export function dormantQuirks(uses: readonly QuirkUse[]): Quirk[] {
  return [...new Set(uses.filter(({ acted }) => !acted).map(({ quirk }) => quirk))];
}

/** Gives one line, or no line if there are no names. */
export function shippedBuildHint(names: readonly string[]): string[] {
  if (names.length === 0) return [];
  const advice = `Try --hive ${SHIPPED_VERSION}, or give a cluster that version.`;
  return [`Quirks that would have acted on the shipped build: ${names.join(", ")}. ${advice}`];
}
