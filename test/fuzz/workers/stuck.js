// A fuzz worker whose every run fails, and whose shrinking never ends.
export const makeRun = () => ({ stepCount: 1, coverage: {}, identity: "converges" });

export const shrinkRun = () => new Promise(() => setInterval(() => {}, 1000));
