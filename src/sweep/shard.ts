/** One of `count` equal parts of a campaign. `index` counts from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

export const WHOLE: Shard = { index: 1, count: 1 };

/** The cases of a shard, with their numbers among all, from 1. */
export function shareOf<Plan>(plans: readonly Plan[], { index, count }: Shard = WHOLE): [number, Plan][] {
  return plans.flatMap((plan, at): [number, Plan][] => (at % count === index - 1 ? [[at + 1, plan]] : []));
}

/** Each file starts with the next shard, so that small samples keep all shards busy. */
export function shardOfFile(fileIndex: number, { index, count }: Shard = WHOLE): Shard {
  return { index: ((index - 1 + fileIndex) % count) + 1, count };
}

/** How many of `total` runs or cases a shard has. */
export function sizeOfShare(total: number, { index, count }: Shard): number {
  return Math.floor((total - index) / count) + 1;
}
