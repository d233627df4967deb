/** Refuses what the command line would: a count of 0 or NaN checks nothing, and then passes. */
export function checkCounts(counts: Readonly<Record<string, number | undefined>>): void {
  for (const [name, value] of Object.entries(counts)) {
    const least = name === "seed" ? 0 : 1;
    if (value !== undefined && !(Number.isSafeInteger(value) && value >= least)) {
      throw new TypeError(`${name} must be a whole number, at least ${least}.`);
    }
  }
}
