// One file system's tree, kept in a memfs volume. It works on the volume's links and nodes, because
// memfs's `fs` calls follow POSIX (a rename replaces its target) and read the host's clock and user.
import { Volume } from "memfs";
import { checksumOf } from "./checksum.js";
import { FileNotFoundException, IOException } from "./errors.js";

type Link = Volume["_core"]["root"];

/** A file or directory. It is a live view, and keeps its identity when it is renamed. */
export interface FileStatus {
  readonly name: string;
  readonly isDirectory: boolean;
  readonly length: number;
  readonly owner: string;
  readonly modifiedMs: number;
  /** Grows whenever it, or anything below it, changes: the key for caches. */
  readonly version: number;
  /** Whether a writer still has it open. */
  readonly underConstruction: boolean;
}

/** A writer's hold on a file. It ends when the writer closes the file or HDFS recovers it. */
export interface Lease {
  readonly held: boolean;
}

class Inode implements FileStatus {
  version = 0;
  lease: Lease | undefined;
  checksum: string | undefined;
  listing: Inode[] | undefined;

  constructor(
    readonly link: Link,
    readonly isDirectory: boolean,
    public owner: string,
    public modifiedMs: number,
  ) {}

  get name(): string {
    return this.link.name;
  }

  get length(): number {
    return this.link.node.getSize();
  }

  get underConstruction(): boolean {
    return this.lease?.held ?? false;
  }
}

const DEFAULT_OWNER = "hive";

/** Paths are lists of names from the root. */
export class Namespace {
  private readonly core = new Volume()._core;
  private readonly inodes = new Map<Link, Inode>();
  private readonly root: Inode;
  private changes = 0;

  constructor(
    readonly uri: string,
    private readonly nowMs: () => number,
    /** Hears of each path that was made, written, deleted, or renamed from or to. */
    private readonly onChange?: (path: readonly string[]) => void,
  ) {
    this.root = new Inode(this.core.root, true, DEFAULT_OWNER, nowMs());
    this.inodes.set(this.core.root, this.root);
  }

  stat(path: readonly string[]): FileStatus | undefined {
    return this.find(path);
  }

  /** A directory's children by name; for a file, the file. */
  list(path: readonly string[]): readonly FileStatus[] {
    const inode = this.require(path);
    return inode.isDirectory ? this.children(inode) : [inode];
  }

  read(path: readonly string[]): string {
    return this.requireFile(path).link.node.getString();
  }

  checksum(path: readonly string[]): string {
    const file = this.requireFile(path);
    if (file.underConstruction) {
      throw new IOException(`Fail to get checksum, since file ${this.uriOf(path)} is under construction.`);
    }
    file.checksum ??= checksumOf(file.link.node.getString());
    return file.checksum;
  }

  mkdirs(path: readonly string[]): void {
    const { changes } = this;
    this.directory(path);
    if (this.changes > changes) this.onChange?.(path);
  }

  /** Creates or replaces a file, and its parents. With a lease it stays open. */
  write(path: readonly string[], text: string, lease?: Lease): void {
    const name = path.at(-1);
    const parent = this.directory(path.slice(0, -1));
    const file = name === undefined ? parent : (this.child(parent, name) ?? this.create(parent, name, false));
    if (file.isDirectory) throw new IOException(`${this.uriOf(path)} already exists as a directory`);
    file.link.node.setString(text);
    file.checksum = undefined;
    file.lease = lease;
    this.touch(file);
    this.onChange?.(path);
  }

  append(path: readonly string[], text: string): void {
    const file = this.requireFile(path);
    this.write(path, file.link.node.getString() + text, file.lease);
  }

  /** As in HDFS, the target must not exist. Its parents are made. */
  rename(from: readonly string[], to: readonly string[]): void {
    const inode = this.require(from);
    const failure = `Unable to move source ${this.uriOf(from)} to destination ${this.uriOf(to)}`;
    if (this.find(to)) throw new IOException(`${failure}: it exists`);
    if (from.every((name, depth) => name === to[depth])) throw new IOException(`${failure}: it is inside the source`);
    const parent = this.directory(to.slice(0, -1));
    this.detach(inode);
    inode.link.name = to.at(-1) as string;
    parent.link.setChild(inode.name, inode.link);
    inode.link.syncSteps();
    parent.listing = undefined;
    this.touch(parent);
    this.onChange?.(from);
    this.onChange?.(to);
  }

  /** Removes a file or a whole tree, and tells whether it was there. */
  delete(path: readonly string[]): boolean {
    const inode = this.find(path);
    if (inode === this.root) throw new IOException(`Cannot delete the root of ${this.uri}`);
    if (!inode) return false;
    this.detach(inode);
    this.free(inode);
    this.onChange?.(path);
    return true;
  }

  setAttributes(path: readonly string[], attributes: { readonly owner?: string; readonly modifiedMs?: number }): void {
    Object.assign(this.require(path), attributes);
  }

  private uriOf(path: readonly string[]): string {
    return `${this.uri}/${path.join("/")}`;
  }

  private child(parent: Inode, name: string): Inode | undefined {
    const link = parent.link.children.get(name);
    return link && this.inodes.get(link);
  }

  private children(directory: Inode): Inode[] {
    directory.listing ??= [...directory.link.children.keys()]
      .filter((name) => name !== "." && name !== "..")
      .sort()
      .map((name) => this.child(directory, name) as Inode);
    return directory.listing;
  }

  private find(path: readonly string[]): Inode | undefined {
    let link: Link | undefined = this.root.link;
    for (const name of path) link = link?.children.get(name);
    return link && this.inodes.get(link);
  }

  private require(path: readonly string[]): Inode {
    const inode = this.find(path);
    if (!inode) throw new FileNotFoundException(this.uriOf(path));
    return inode;
  }

  private requireFile(path: readonly string[]): Inode {
    const inode = this.require(path);
    if (inode.isDirectory) throw new IOException(`Path is not a file: ${this.uriOf(path)}`);
    return inode;
  }

  private directory(path: readonly string[]): Inode {
    let inode = this.root;
    for (const name of path) {
      inode = this.child(inode, name) ?? this.create(inode, name, true);
      if (!inode.isDirectory) throw new IOException(`Parent path is not a directory: ${this.uriOf(path)}`);
    }
    return inode;
  }

  private create(parent: Inode, name: string, isDirectory: boolean): Inode {
    const inode = new Inode(this.core.createLink(parent.link, name, isDirectory), isDirectory, DEFAULT_OWNER, 0);
    this.inodes.set(inode.link, inode);
    parent.listing = undefined;
    parent.modifiedMs = this.nowMs();
    this.touch(inode);
    return inode;
  }

  private detach(inode: Inode): void {
    const parent = this.inodes.get(inode.link.parent as Link) as Inode;
    parent.link.deleteChild(inode.link);
    parent.listing = undefined;
    this.touch(parent);
  }

  private free(inode: Inode): void {
    if (inode.isDirectory) for (const child of this.children(inode)) this.free(child);
    this.inodes.delete(inode.link);
    this.core.deleteNode(inode.link.node);
  }

  private touch(inode: Inode): void {
    inode.modifiedMs = this.nowMs();
    this.changes++;
    for (let link: Link | undefined = inode.link; link; link = link.parent) {
      (this.inodes.get(link) as Inode).version = this.changes;
      // In memfs the root is its own parent.
      if (link === this.root.link) break;
    }
  }
}
