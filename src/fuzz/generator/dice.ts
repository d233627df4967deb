import { Random } from "../../sim/random.js";

/** The choices within one move, all from the one number that was drawn for it. */
export class Dice {
  private readonly random: Random;

  constructor(roll: number) {
    this.random = new Random(roll);
  }

  /** From 0 to `count` - 1. */
  below(count: number): number {
    return Math.floor(this.random.next() * count);
  }

  chance(probability: number): boolean {
    return this.random.next() < probability;
  }

  /** True or undefined, for a key that is better left out than false. */
  flag(probability: number): true | undefined {
    return this.chance(probability) || undefined;
  }

  pick<T>(items: readonly [T, ...T[]]): T;
  pick<T>(items: readonly T[]): T | undefined;
  pick<T>(items: readonly T[]): T | undefined {
    return items[this.below(items.length)];
  }
}
