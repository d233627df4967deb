/**
 * As `{ ...base, ...more }`, for hot paths. In Node 20 a literal that starts with a spread and then adds a key takes
 * twenty times as long, and each of its results is slow to read. Neither object may have a key named `__proto__`.
 */
export function merged<Base extends object, More extends object>(base: Base, more: More): Base & More {
  return Object.assign({}, base, more);
}
