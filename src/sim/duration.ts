const UNITS_MS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 } as const;
/** A year is read, but never written: days tell a time exactly. */
const READ_UNITS_MS = { ...UNITS_MS, y: 365 * UNITS_MS.d };

/** Reads `90s`, `1h30m` or `2y`. Gives undefined for anything else. */
export function parseDuration(text: string): number | undefined {
  if (!/^(\d+(\.\d+)?(ms|[smhdy]) *)+$/.test(text)) return undefined;
  let totalMs = 0;
  for (const [, amount, unit] of text.matchAll(/([\d.]+)(ms|[smhdy])/g)) {
    totalMs += Number(amount) * READ_UNITS_MS[unit as keyof typeof READ_UNITS_MS];
  }
  return Math.round(totalMs);
}

export function formatDuration(durationMs: number): string {
  let text = "";
  let restMs = durationMs;
  for (const [unit, unitMs] of Object.entries(UNITS_MS)) {
    if (restMs >= unitMs) text += `${Math.floor(restMs / unitMs)}${unit}`;
    restMs %= unitMs;
  }
  return text || "0s";
}
