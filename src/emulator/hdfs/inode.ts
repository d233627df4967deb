import type { Content } from "./content.js";

/** A file or directory. It is a live view, and keeps its identity when it is renamed. */
export interface FileStatus {
  readonly name: string;
  readonly isDirectory: boolean;
  /** Absent in a directory. */
  readonly content: Content | undefined;
  readonly length: number;
  readonly owner: string;
  readonly modifiedMs: number;
  /** Grows whenever it, or anything below it, changes: the key for caches. */
  readonly version: number;
  /** Whether a writer still has it open. */
  readonly underConstruction: boolean;
  /** By name. A file has none. */
  readonly children: readonly FileStatus[];
  child(name: string): FileStatus | undefined;
}

/** A writer's hold on a file. It ends when the writer closes the file or HDFS recovers it. */
export interface Lease {
  readonly held: boolean;
}

const DEFAULT_OWNER = "hive";
const SLASH = 47;

export class Inode implements FileStatus {
  name = "";
  parent: Inode | undefined;
  owner = DEFAULT_OWNER;
  version = 0;
  lease: Lease | undefined;
  private byName: Map<string, Inode> | undefined;
  private sorted: readonly Inode[] | undefined;
  /** One path mostly begins like the one before. */
  private lastFound: Inode | undefined;

  constructor(
    public content: Content | undefined,
    public modifiedMs: number,
  ) {}

  get isDirectory(): boolean {
    return this.content === undefined;
  }

  get length(): number {
    return this.content?.length ?? 0;
  }

  get underConstruction(): boolean {
    return this.lease?.held ?? false;
  }

  get children(): readonly Inode[] {
    this.sorted ??= [...(this.byName?.values() ?? [])].sort((a, b) => (a.name < b.name ? -1 : 1));
    return this.sorted;
  }

  /** The names from the root down to it. */
  get path(): string[] {
    const names: string[] = [];
    for (let inode: Inode = this; inode.parent; inode = inode.parent) names.push(inode.name);
    return names.reverse();
  }

  child(name: string): Inode | undefined {
    return this.byName?.get(name);
  }

  /** The child that the segment of `path` at `start` names. */
  childAt(path: string, start: number): Inode | undefined {
    const last = this.lastFound;
    if (last) {
      const end = start + last.name.length;
      const endsThere = end === path.length || (end < path.length && path.charCodeAt(end) === SLASH);
      if (endsThere && path.startsWith(last.name, start)) return last;
    }
    const found = this.byName?.get(segmentAt(path, start));
    if (found) this.lastFound = found;
    return found;
  }

  attach(name: string, child: Inode): void {
    child.name = name;
    child.parent = this;
    this.byName ??= new Map();
    this.byName.set(name, child);
    this.sorted = undefined;
    this.lastFound = child;
  }

  detach(child: Inode): void {
    this.byName?.delete(child.name);
    this.sorted = undefined;
    this.lastFound = undefined;
  }
}

export function segmentAt(path: string, start: number): string {
  const end = path.indexOf("/", start);
  return end < 0 ? path.slice(start) : path.slice(start, end);
}
