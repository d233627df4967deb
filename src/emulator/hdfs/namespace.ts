// One file system, as its NameNode sees it. Each change is checked against HDFS's rules, made in the memfs
// volume, and recorded in the index of inodes.

import type { Budget } from "../../sim/budget.js";
import { SIZES } from "../values/sizes.js";
import { FileNotFoundException, IOException } from "./errors.js";
import { FileStore } from "./file-store.js";
import { type FileStatus, Inode, type Lease, type TakeChanges } from "./inode.js";
import { isWithin, parentOf, segmentsOf } from "./paths.js";

export type { FileStatus, Lease, TakeChanges };

/** As in HDFS. */
const MAX_PATH_DEPTH = 1000;

/** Paths are absolute, with no `.`, `..`, empty name or trailing slash. */
export class Namespace {
  readonly store = new FileStore();
  private readonly root: Inode;
  /** By path. The root is there as `/` too. */
  private readonly inodes = new Map<string, Inode>();
  private changes = 0;

  constructor(
    readonly uri: string,
    private readonly nowMs: () => number,
    private readonly budget: Budget,
    /** Called with each path that was made, written, deleted, or renamed from or to, as the names from the root. */
    private readonly onChange?: (path: readonly string[]) => void,
  ) {
    this.root = new Inode(this.store, budget, "directory", nowMs());
    this.inodes.set("", this.root).set("/", this.root);
  }

  stat(path: string): FileStatus | undefined {
    return this.inodes.get(path);
  }

  requireFile(path: string): Inode {
    const inode = this.require(path);
    if (inode.isDirectory) throw new IOException(`Path is not a file: ${this.uri}${path}`);
    return inode;
  }

  read(path: string): string {
    return this.requireFile(path).read();
  }

  checksum(path: string): string {
    const file = this.requireFile(path);
    if (file.underConstruction) {
      throw new IOException(`Fail to get checksum, since file ${this.uri}${path} is under construction.`);
    }
    return file.checksum;
  }

  mkdirs(path: string): void {
    const { changes } = this;
    this.ensureDirectory(path);
    if (this.changes > changes) this.notify(path);
  }

  /** Creates or replaces a file, and creates its parents. With a lease the file stays open. */
  write(path: string, text: string, lease?: Lease): void {
    const file = this.ensureFile(path);
    this.resize(file, this.store.write(path, text, "w"));
    file.lease = lease;
    this.recordWrite(file, path);
  }

  append(path: string, text: string): void {
    const file = this.requireFile(path);
    this.resize(file, file.length + this.store.write(path, text, "a"));
    this.recordWrite(file, path);
  }

  /** Copies a file, which may be on another file system. */
  writeCopy(path: string, original: Inode): void {
    const { cache } = original;
    this.write(path, original.read());
    this.require(path).cache = cache;
  }

  /** As in HDFS, the target must not exist. Its parents are created. */
  rename(from: string, to: string): void {
    const inode = this.require(from);
    const obstacle = this.inodes.get(to) ? "it exists" : isWithin(to, from) && "it is inside the source";
    if (obstacle) {
      throw new IOException(`Unable to move source ${this.uri}${from} to destination ${this.uri}${to}: ${obstacle}`);
    }
    const parent = this.ensureDirectory(parentOf(to));
    this.store.rename(from, to);
    for (const moved of this.detach(inode)) this.index(moved, to + moved.path.slice(from.length));
    parent.attach(inode);
    this.touch(parent);
    this.notify(from);
    this.notify(to);
  }

  /** Removes a file or a whole tree, and tells whether it was there. */
  delete(path: string): boolean {
    const inode = this.inodes.get(path);
    if (inode === this.root) throw new IOException(`Cannot delete the root of ${this.uri}`);
    if (!inode) return false;
    for (const deleted of this.detach(inode)) {
      if (deleted.isDirectory) this.store.deleteEmptyDirectory(deleted.path);
      else {
        this.store.deleteFile(deleted.path);
        this.budget.store(-deleted.length);
        this.budget.release(SIZES.inode);
      }
      deleted.markDeleted();
    }
    this.notify(path);
    return true;
  }

  setAttributes(path: string, attributes: { readonly owner?: string; readonly modifiedMs?: number }): void {
    Object.assign(this.require(path), attributes);
  }

  private require(path: string): Inode {
    const inode = this.inodes.get(path);
    if (!inode) throw new FileNotFoundException(this.uri + path);
    return inode;
  }

  /** `wanted` is the directory that the caller asked for, for the error. */
  private ensureDirectory(path: string, wanted = path): Inode {
    let inode = this.inodes.get(path);
    if (!inode) {
      // A level takes two characters or more, so a short path needs no count.
      if (path.length > 2 * MAX_PATH_DEPTH && segmentsOf(path).length > MAX_PATH_DEPTH)
        throw new IOException(`mkdirs: Pathname too long. The limit is ${MAX_PATH_DEPTH} levels.`);
      inode = this.create(this.ensureDirectory(parentOf(path), wanted), path, "directory");
    }
    if (!inode.isDirectory) throw new IOException(`Parent path is not a directory: ${this.uri}${wanted}`);
    return inode;
  }

  private ensureFile(path: string): Inode {
    const file = this.inodes.get(path) ?? this.create(this.ensureDirectory(parentOf(path)), path, "file");
    if (file.isDirectory) throw new IOException(`${this.uri}${path} already exists as a directory`);
    return file;
  }

  /** A new file enters the volume with its first write. */
  private create(parent: Inode, path: string, kind: "file" | "directory"): Inode {
    // A spare directory is still counted.
    if (kind === "file" || !this.store.hasSpareDirectory) this.budget.hold(SIZES.inode);
    const inode = new Inode(this.store, this.budget, kind, this.nowMs());
    this.index(inode, path);
    parent.attach(inode);
    if (kind === "directory") this.store.mkdir(path);
    parent.modifiedMs = inode.modifiedMs;
    this.touch(inode);
    return inode;
  }

  private index(inode: Inode, path: string): void {
    inode.path = path;
    this.inodes.set(path, inode);
  }

  /** Takes a tree out of the index, and gives its inodes, each child before its parent. */
  private detach(inode: Inode): Inode[] {
    const parent = inode.parent as Inode;
    parent.detach(inode);
    this.touch(parent);
    const tree = inode.subtree();
    for (const each of tree) {
      each.version = this.changes;
      this.inodes.delete(each.path);
    }
    return tree;
  }

  private resize(file: Inode, length: number): void {
    this.budget.store(length - file.length);
    file.length = length;
  }

  private recordWrite(file: Inode, path: string): void {
    file.cache = {};
    this.touch(file);
    this.notify(path);
  }

  private touch(inode: Inode): void {
    inode.modifiedMs = this.nowMs();
    this.changes++;
    for (let above: Inode | undefined = inode; above; above = above.parent) {
      above.version = this.changes;
      above.parent?.logChange(above.name, true);
    }
  }

  private notify(path: string): void {
    this.onChange?.(segmentsOf(path));
  }
}
