// One file system's tree, under HDFS's rules.
import { Content } from "./content.js";
import { FileNotFoundException, IOException } from "./errors.js";
import { type FileStatus, Inode, type Lease, segmentAt } from "./inode.js";
import { baseName, isWithin, parentOf } from "./paths.js";

export type { FileStatus, Lease };

/** Paths are absolute, with no `.`, `..`, empty name or trailing slash. */
export class Namespace {
  private readonly root: Inode;
  private changes = 0;

  constructor(
    readonly uri: string,
    private readonly nowMs: () => number,
    /** Hears of each path that was made, written, deleted, or renamed from or to, as the names from the root. */
    private readonly onChange?: (path: readonly string[]) => void,
  ) {
    this.root = Inode.root(nowMs());
  }

  stat(path: string): FileStatus | undefined {
    return this.find(path);
  }

  read(path: string): Content {
    const { content } = this.require(path);
    if (!content) throw new IOException(`Path is not a file: ${this.uri}${path}`);
    return content;
  }

  checksum(path: string): string {
    const file = this.require(path);
    if (file.underConstruction) {
      throw new IOException(`Fail to get checksum, since file ${this.uri}${path} is under construction.`);
    }
    return (file.content ?? this.read(path)).checksum;
  }

  mkdirs(path: string): void {
    const { changes } = this;
    const directory = this.directory(path);
    if (this.changes > changes) this.onChange?.(directory.path);
  }

  /** Creates or replaces a file, and its parents. With a lease it stays open. */
  write(path: string, content: Content, lease?: Lease): void {
    const name = baseName(path);
    const parent = this.directory(parentOf(path));
    const file = name === "" ? parent : (parent.child(name) ?? this.create(parent, name, content));
    if (file.isDirectory) throw new IOException(`${this.uri}${path} already exists as a directory`);
    file.content = content;
    file.lease = lease;
    this.touch(file);
    this.onChange?.(file.path);
  }

  append(path: string, text: string): void {
    this.write(path, new Content(this.read(path).text + text), this.require(path).lease);
  }

  /** As in HDFS, the target must not exist. Its parents are made. */
  rename(from: string, to: string): void {
    const inode = this.require(from);
    const obstacle = this.find(to) ? "it exists" : isWithin(to, from) && "it is inside the source";
    if (obstacle) {
      throw new IOException(`Unable to move source ${this.uri}${from} to destination ${this.uri}${to}: ${obstacle}`);
    }
    const parent = this.directory(parentOf(to));
    const oldPath = inode.path;
    this.detach(inode);
    parent.attach(baseName(to), inode);
    this.touch(parent);
    this.onChange?.(oldPath);
    this.onChange?.(inode.path);
  }

  /** Removes a file or a whole tree, and tells whether it was there. */
  delete(path: string): boolean {
    const inode = this.find(path);
    if (inode === this.root) throw new IOException(`Cannot delete the root of ${this.uri}`);
    if (!inode) return false;
    this.detach(inode);
    this.onChange?.(inode.path);
    return true;
  }

  setAttributes(path: string, attributes: { readonly owner?: string; readonly modifiedMs?: number }): void {
    Object.assign(this.require(path), attributes);
  }

  private find(path: string): Inode | undefined {
    let inode: Inode | undefined = this.root;
    for (let start = 1; inode && start < path.length; start += (inode?.name.length ?? 0) + 1) {
      inode = inode.childAt(path, start);
    }
    return inode;
  }

  private require(path: string): Inode {
    const inode = this.find(path);
    if (!inode) throw new FileNotFoundException(this.uri + path);
    return inode;
  }

  private directory(path: string): Inode {
    let inode = this.root;
    for (let start = 1; start < path.length; start += inode.name.length + 1) {
      inode = inode.childAt(path, start) ?? this.create(inode, segmentAt(path, start), undefined);
      if (!inode.isDirectory) throw new IOException(`Parent path is not a directory: ${this.uri}${path}`);
    }
    return inode;
  }

  private create(parent: Inode, name: string, content: Content | undefined): Inode {
    const inode = parent.create(name, content, this.nowMs());
    parent.modifiedMs = inode.modifiedMs;
    this.touch(inode);
    return inode;
  }

  private detach(inode: Inode): void {
    const parent = inode.parent as Inode;
    parent.detach(inode);
    this.touch(parent);
    inode.setVersions(this.changes);
  }

  private touch(inode: Inode): void {
    inode.modifiedMs = this.nowMs();
    this.changes++;
    for (let above: Inode | undefined = inode; above; above = above.parent) above.version = this.changes;
  }
}
