// Estimates of the heap that things take, in bytes, for the run's Budget. Each includes what the metastore's cache and
// the invariants' history keep of the thing. bench/runaways.js checks them against a real heap.

export const SIZES = {
  /** A new cluster, in the heap and in SQLite's memory. */
  cluster: 200_000,
  storedCluster: 4_000_000,
  /** A file or directory, without its bytes. */
  inode: 2000,
  /** The history of a partition, or of a table without any. */
  directory: 4000,
  /** A new row of the metastore's backend, and each character of its text. */
  backendRow: 130,
  backendCharacter: 0.25,
  /** A byte by which a hand edit grows the backend. */
  editedByte: 8,
  transaction: 600,
  event: 300,
  /** A row of a query or a file, and each of its cells, without the characters of strings. */
  row: 100,
  cell: 24,
  /** A place in a list, with the room that a growing list keeps spare. */
  reference: 12,
  /** The state of one aggregate in one group. */
  accumulator: 300,
  /** A string is copied as it is written or read, and a character may take two bytes. */
  character: 2,
  /** The text of a file or of a complex value is built in parts, which are then joined. */
  builtCharacter: 4,
  /** A value's place in a map or a set. */
  entry: 40,
  /** A connection, a background step, a stream or the like. */
  name: 3000,
  /** A step in a JSON report, without its rows. */
  reportedStep: 1500,
  /** A report is built as objects, then as lines, and then as one text, so it takes this many times its data. */
  report: 3,
} as const;

/**
 * The size of a row, or of any plain data. A string that several rows share counts in each, since writing or printing
 * the rows copies it. `lengthOf` gives the length of such a copy, if it has escapes.
 */
export function sizeOf(value: unknown, lengthOf?: (text: string) => number): number {
  if (typeof value === "string") return SIZES.cell + (lengthOf?.(value) ?? value.length) * SIZES.character;
  if (typeof value !== "object" || value === null) return SIZES.cell;
  let bytes: number = SIZES.row;
  for (const part of Array.isArray(value) ? value : Object.values(value)) bytes += sizeOf(part, lengthOf);
  return bytes;
}

/** The size of a row that only refers to values that other rows hold, as a join's row does. */
export function sizeOfReferences(width: number): number {
  return 64 + 8 * width;
}
