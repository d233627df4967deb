import type { FieldSchema, Parameters, StorageDescriptor } from "./objects.js";

function sameLists<T>(a: readonly T[], b: readonly T[], same: (x: T, y: T) => boolean = Object.is): boolean {
  return a === b || (a.length === b.length && a.every((item, index) => same(item, b[index] as T)));
}

function sameParameters(a: Parameters, b: Parameters): boolean {
  return a === b || sameLists(Object.keys(a), Object.keys(b), (x, y) => x === y && a[x] === b[y]);
}

export function sameFields(a: readonly FieldSchema[], b: readonly FieldSchema[]): boolean {
  return sameLists(a, b, (x, y) => x.name === y.name && x.type === y.type && x.comment === y.comment);
}

/** By names and types. Comments do not count. */
export function haveSameColumns(a: readonly FieldSchema[], b: readonly FieldSchema[]): boolean {
  return sameLists(a, b, (x, y) => x.name === y.name && x.type === y.type);
}

export function sameDescriptors(a: StorageDescriptor, b: StorageDescriptor): boolean {
  return (
    a === b ||
    (a.location === b.location &&
      a.inputFormat === b.inputFormat &&
      a.outputFormat === b.outputFormat &&
      a.serializationLib === b.serializationLib &&
      a.numBuckets === b.numBuckets &&
      a.storedAsSubDirectories === b.storedAsSubDirectories &&
      sameFields(a.cols, b.cols) &&
      sameParameters(a.serdeParameters, b.serdeParameters) &&
      sameLists(a.bucketCols, b.bucketCols) &&
      sameLists(a.skewedColNames, b.skewedColNames) &&
      sameLists(a.skewedColValues ?? [], b.skewedColValues ?? [], (x, y) => sameLists(x, y)) &&
      sameLists(a.sortCols, b.sortCols, (x, y) => x.col === y.col && x.order === y.order))
  );
}
