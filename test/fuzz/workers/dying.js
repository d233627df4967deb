// A fuzz worker whose thread dies in run 3, of an error that no task catches.
export function makeRun({ run }) {
  if (run !== 3) return { stepCount: 1, coverage: {} };
  return new Promise(() =>
    setTimeout(() => {
      throw new Error("The worker died.");
    }),
  );
}
