export const EXIT = { ok: 0, failed: 1, invalid: 2, bug: 3 } as const;
