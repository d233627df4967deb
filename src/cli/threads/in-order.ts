/** Works on up to `ahead` items at once, and gives the results in the order of the items. */
export async function* inOrder<Item, Result>(
  items: readonly Item[],
  work: (item: Item, index: number) => Promise<Result>,
  ahead = items.length,
): AsyncGenerator<Result> {
  const started: Promise<Result>[] = [];
  for (const [index, item] of items.entries()) {
    const result = work(item, index);
    // A failure is thrown in its turn, and must not count as unhandled before then.
    result.catch(() => {});
    if (started.push(result) === ahead) yield started.shift() as Promise<Result>;
  }
  while (started.length > 0) yield started.shift() as Promise<Result>;
}
