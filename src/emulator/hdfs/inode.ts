// A file system's tree is the tree of links of a memfs volume. It works on the links, because memfs's `fs`
// calls follow POSIX (a rename replaces its target) and read the host's clock and user. What HDFS knows of a
// file is in its inode, so all links share one memfs node, and with it save most of their memory.
import { Volume } from "memfs";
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
  /** Grows whenever it, or anything below it, changes, and when it leaves its path: the key for caches. */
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

type Link = Volume["_core"]["root"] & { inode?: Inode };

/** A volume is costly to make, and keeps no link that has no parent, so one serves every tree. */
const CORE = new Volume()._core;
const NODE = CORE.createNode(0);

const DEFAULT_OWNER = "hive";
const SLASH = 47;
const NO_LINKS: Link["children"] = new Map();

export class Inode implements FileStatus {
  owner = DEFAULT_OWNER;
  version = 0;
  lease: Lease | undefined;
  private sorted: readonly Inode[] | undefined;
  /** One path mostly begins like the one before. */
  private lastFound: Inode | undefined;

  private constructor(
    private readonly link: Link,
    public content: Content | undefined,
    public modifiedMs: number,
  ) {
    link.inode = this;
  }

  static root(modifiedMs: number): Inode {
    const link = CORE.createLink();
    link.setNode(NODE);
    return new Inode(link, undefined, modifiedMs);
  }

  get name(): string {
    return this.link.name;
  }

  get parent(): Inode | undefined {
    return (this.link.parent as Link | undefined)?.inode;
  }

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
    this.sorted ??= Array.from(this.link.children.values(), (link) => (link as Link).inode as Inode).sort((a, b) =>
      a.name < b.name ? -1 : 1,
    );
    return this.sorted;
  }

  /** The names from the root down to it. */
  get path(): string[] {
    return this.link.steps.slice(1);
  }

  child(name: string): Inode | undefined {
    return (this.link.children.get(name) as Link | undefined)?.inode;
  }

  /** The child that the segment of `path` at `start` names. */
  childAt(path: string, start: number): Inode | undefined {
    const last = this.lastFound;
    if (last && hasSegment(path, start, last.name)) return last;
    const found = this.child(segmentAt(path, start));
    if (found) this.lastFound = found;
    return found;
  }

  /** Without content, a directory. */
  create(name: string, content: Content | undefined, modifiedMs: number): Inode {
    const link = this.link.createChild(name, this.link.node);
    // Nobody listens to a link, and a file has no children.
    (link as { changes: unknown }).changes = this.link.changes;
    if (content) link.children = NO_LINKS;
    this.sorted = undefined;
    this.lastFound = new Inode(link, content, modifiedMs);
    return this.lastFound;
  }

  attach(name: string, child: Inode): void {
    child.link.name = name;
    this.link.setChild(name, child.link);
    child.link.syncSteps();
    this.sorted = undefined;
    this.lastFound = child;
  }

  /** Of it and of all below it. */
  setVersions(version: number): void {
    this.version = version;
    for (const link of this.link.children.values()) (link as Link).inode?.setVersions(version);
  }

  detach(child: Inode): void {
    this.link.deleteChild(child.link);
    this.sorted = undefined;
    this.lastFound = undefined;
  }
}

function hasSegment(path: string, start: number, name: string): boolean {
  const end = start + name.length;
  const endsThere = end === path.length || (end < path.length && path.charCodeAt(end) === SLASH);
  // V8 compares whole strings twice as fast as it runs `startsWith`.
  return endsThere && path.slice(start, end) === name;
}

export function segmentAt(path: string, start: number): string {
  const end = path.indexOf("/", start);
  return end < 0 ? path.slice(start) : path.slice(start, end);
}
