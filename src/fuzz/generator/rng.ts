import fc from "fast-check";

const PER_MILLE = 1000;

/** Choices that depend on the clusters' state, such as a table that exists. fast-check draws them during the run. */
export class Rng {
  constructor(private readonly generate: fc.GeneratorValue) {}

  /** From 0 to `count` - 1. */
  below(count: number): number {
    return this.generate(fc.nat, count - 1);
  }

  chance(probability: number): boolean {
    return this.below(PER_MILLE) < probability * PER_MILLE;
  }

  /** True or undefined, for a key that is better left out than false. */
  flag(probability: number): true | undefined {
    return this.chance(probability) || undefined;
  }

  pick<T>(items: readonly [T, ...T[]]): T;
  pick<T>(items: readonly T[]): T | undefined;
  pick<T>(items: readonly T[]): T | undefined {
    return items.length > 0 ? items[this.below(items.length)] : undefined;
  }
}
