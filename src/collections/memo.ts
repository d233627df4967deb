const MAX_ENTRIES = 5000;

/** Remembers what a pure function gave for each text. It forgets everything when it is full. */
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

/** For large results, of texts that mostly come only once: keeping those would cost the collector more than it saves. */
export function memoizedOnceRepeated<T>(compute: (text: string) => T): (text: string) => T {
  const remembered = memoized(compute);
  const sightings = memoized(() => ({ count: 0 }));
  return (text) => (sightings(text).count++ > 0 ? remembered(text) : compute(text));
}
