// The limits on a scenario file. Each is far above real use, and low enough that a runaway file is refused in
// seconds. docs/limits.md lists them, with the emulator's limits on statements and values.

export const SCENARIO_LIMITS = {
  /** Bytes in a scenario or SQL file. */
  size: 8_000_000,
  /** YAML tokens in a scenario: its keys, values, punctuation, comments, line ends and escapes. */
  tokens: 300_000,
  /** Levels of lists and maps. */
  nesting: 64,
  /** Values in a scenario, with its aliases written out. */
  values: 1_000_000,
  /** Characters in all the values of a scenario, with its aliases and variables written out. */
  totalSize: 100_000_000,
  /** The count of one `repeat` step. */
  repeat: 100_000,
  /** Steps in a scenario, with its repeats written out. */
  steps: 1_000_000,
  /** A hundred years. */
  durationMs: 36_500 * 86_400_000,
} as const;
