/** Far above what a person writes, and low enough that a runaway file is refused instead of hanging. */
export const LIMITS = {
  /** Characters in a scenario file. */
  size: 8_000_000,
  /** Levels of lists and maps. */
  nesting: 64,
  /** Values in a file, with its aliases written out. */
  values: 1_000_000,
  /** Characters in one value, with its variables written out. */
  valueSize: 16_000_000,
  repeat: 100_000,
  /** Steps in a scenario, with its repeats written out. */
  steps: 1_000_000,
  /** A hundred years. */
  durationMs: 36_500 * 86_400_000,
} as const;

/** The newest version of the scenario format that this build reads. */
export const FORMAT_VERSION = 1;
