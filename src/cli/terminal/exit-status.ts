export const EXIT = { ok: 0, failed: 1, invalid: 2, bug: 3 } as const;

/** The exit status for each status of a file's report. */
export const EXIT_BY_STATUS = {
  passed: EXIT.ok,
  skipped: EXIT.ok,
  failed: EXIT.failed,
  invalid: EXIT.invalid,
  bug: EXIT.bug,
};
