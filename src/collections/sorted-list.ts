import { countWhile } from "./count-while.js";

export type Order<T> = (a: T, b: T) => number;

/** Adds an item to a sorted list, in place of any that ties with it. */
export function putSorted<T>(list: T[], item: T, order: Order<T>): void {
  const place = countWhile(list, (other) => order(other, item) < 0);
  list.splice(place, place < list.length && order(list[place] as T, item) === 0 ? 1 : 0, item);
}

/** Removes from a sorted list any item that ties with this one. */
export function removeSorted<T, Key = T>(list: T[], key: Key, order: (item: T, key: Key) => number): void {
  const place = countWhile(list, (other) => order(other, key) < 0);
  if (place < list.length && order(list[place] as T, key) === 0) list.splice(place, 1);
}

export function byName(a: { readonly name: string }, b: { readonly name: string }): number {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}
