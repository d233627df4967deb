// Hive finds a name for a new file by trying `name`, `name_copy_1`, `name_copy_2` and so on, so its n-th insert costs n.
// We get the same name by going on from the last one, for as long as no name has become free.
import type { Hdfs } from "../hdfs/hdfs.js";
import type { FileStatus, TakeChanges } from "../hdfs/namespace.js";
import { isHidden } from "../hdfs/paths.js";

/** A name that is taken must stay so. */
export class FreeNames {
  private readonly copiesTaken = new Map<string, number>();

  constructor(private readonly isTaken: (name: string) => boolean) {}

  /** `name`, or the first `name_copy_N` that is free. An extension stays last. */
  first(name: string): string {
    if (!this.isTaken(name)) return name;
    const dot = name.lastIndexOf(".");
    const [stem, extension] = dot > 0 ? [name.slice(0, dot), name.slice(dot)] : [name, ""];
    let taken = this.copiesTaken.get(name) ?? 0;
    while (this.isTaken(`${stem}_copy_${taken + 1}${extension}`)) taken++;
    this.copiesTaken.set(name, taken);
    return `${stem}_copy_${taken + 1}${extension}`;
  }
}

const searches = new WeakMap<FileStatus, { readonly names: FreeNames; readonly takeChanges: TakeChanges }>();

export function freeNameIn(hdfs: Hdfs, location: string, name: string): string {
  const directory = hdfs.stat(location);
  if (!directory?.child(name)) return name;
  const isTaken = (each: string): boolean => directory.child(each) !== undefined;
  let search = searches.get(directory);
  if (!search || isHidden(name) || [...search.takeChanges().values()].includes("gone")) {
    search = { names: new FreeNames(isTaken), takeChanges: directory.watchChildren() };
    searches.set(directory, search);
  }
  return search.names.first(name);
}
