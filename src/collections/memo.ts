const MAX_ENTRIES = 5000;

/** Caches a pure function's result for each text. The cache is emptied when it is full. */
export function memoized<T>(compute: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    let result = results.get(text);
    if (result === undefined) {
      result = compute(text);
      if (results.size >= MAX_ENTRIES) results.clear();
      results.set(text, result);
    }
    return result;
  };
}
