// A fuzz worker whose thread ends as Node ends one that has filled its heap.
export function makeRun() {
  return new Promise(() =>
    setTimeout(() => {
      throw Object.assign(new Error("JS heap out of memory"), { code: "ERR_WORKER_OUT_OF_MEMORY" });
    }),
  );
}
