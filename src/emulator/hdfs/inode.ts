// The index over a file system's memfs volume, with one inode for each file and directory. An inode holds what
// HDFS knows and memfs does not (owner, virtual time, lease), and what would be slow to ask memfs again and again
// (a sorted listing, a checksum, decoded rows). It holds no bytes.

import { byName } from "../../collections/sorted-list.js";
import type { Budget } from "../../sim/budget.js";
import { SIZES } from "../values/sizes.js";
import { checksumOf } from "./checksum.js";
import type { FileStore } from "./file-store.js";
import { baseName, isHidden } from "./paths.js";

/** Turns a file's text into something else, such as rows. The result must depend on the text alone. */
export interface Decoder<T> {
  /** `uri` is only for error messages. */
  decode(text: string, uri: string): T;
  /** The heap that the result of `decode` will take, in bytes. */
  sizeOf(text: string): number;
}

export type ChildChange = "added" | "changed" | "gone";

/** Tells how a directory's children, but for hidden ones, differ from what they were at the call before. */
export type TakeChanges = () => ReadonlyMap<string, ChildChange>;

/** A file or directory. It is a live view, and keeps its identity when it is renamed. */
export interface FileStatus {
  readonly name: string;
  readonly isDirectory: boolean;
  /** In bytes. A directory has 0. */
  readonly length: number;
  readonly owner: string;
  readonly modifiedMs: number;
  /** The key for caches. It grows when the file or anything below it changes, and when the file leaves its path. */
  readonly version: number;
  /** Whether a writer still has the file open. */
  readonly underConstruction: boolean;
  /** Sorted by name. A file has none. */
  readonly children: readonly FileStatus[];
  /** Without the hidden ones. */
  readonly visibleChildCount: number;
  child(name: string): FileStatus | undefined;
  /** For a directory. The first call of the result compares with the children that it has now. */
  watchChildren(): TakeChanges;
  /** The text of a file that has not been deleted. */
  read(): string;
  /** The decoded text. Until the file changes, the same decoder gives the same object, for copies of the file too. */
  decode<T>(decoder: Decoder<T>, uri: string): T;
}

/** A writer's hold on a file. It ends when the writer closes the file or HDFS recovers it. */
export interface Lease {
  readonly held: boolean;
}

/** What has been computed from a file's bytes. Copies share one, and a write replaces it. */
interface ContentCache {
  checksum?: string;
  /** Two tables may read one file, and each decoding counts against the run's budget for good. */
  decoded?: Map<Decoder<unknown>, unknown>;
}

/** A link in a directory's list of changes. The directory holds only the last, so what no watcher can reach is freed. */
interface LoggedChange {
  readonly name: string;
  readonly wasThere: boolean;
  next?: LoggedChange;
}

const DEFAULT_OWNER = "hive";

/** Only the Namespace changes an inode, and it makes the same change in the volume. */
export class Inode implements FileStatus {
  name = "";
  /** The root's is empty. */
  path = "";
  parent: Inode | undefined;
  length = 0;
  owner = DEFAULT_OWNER;
  version = 0;
  visibleChildCount = 0;
  lease: Lease | undefined;
  cache: ContentCache = {};
  /** Absent once the inode has been deleted. */
  private store: FileStore | undefined;
  private readonly entries: Map<string, Inode> | undefined;
  private listing: readonly Inode[] | undefined;
  /** Absent until someone watches. */
  private lastChange: LoggedChange | undefined;

  constructor(
    store: FileStore,
    private readonly budget: Budget,
    kind: "file" | "directory",
    public modifiedMs: number,
  ) {
    this.store = store;
    this.entries = kind === "directory" ? new Map() : undefined;
  }

  get isDirectory(): boolean {
    return this.entries !== undefined;
  }

  get underConstruction(): boolean {
    return this.lease?.held ?? false;
  }

  get children(): readonly Inode[] {
    this.listing ??= [...(this.entries?.values() ?? [])].sort(byName);
    return this.listing;
  }

  get checksum(): string {
    this.cache.checksum ??= checksumOf(this.read());
    return this.cache.checksum;
  }

  child(name: string): Inode | undefined {
    return this.entries?.get(name);
  }

  watchChildren(): TakeChanges {
    this.lastChange ??= { name: "", wasThere: false };
    let seen = this.lastChange;
    return () => {
      const wereThere = new Map<string, boolean>();
      for (; seen.next; seen = seen.next)
        if (!wereThere.has(seen.next.name)) wereThere.set(seen.next.name, seen.next.wasThere);
      const changes = new Map<string, ChildChange>();
      for (const [name, wasThere] of wereThere) {
        if (this.child(name)) changes.set(name, wasThere ? "changed" : "added");
        else if (wasThere) changes.set(name, "gone");
      }
      return changes;
    };
  }

  logChange(name: string, wasThere: boolean): void {
    if (!this.lastChange || isHidden(name)) return;
    this.lastChange.next = { name, wasThere };
    this.lastChange = this.lastChange.next;
  }

  read(): string {
    // Another file may have taken the path since.
    if (!this.store) throw new Error(`${this.name} was read after it was deleted`);
    this.budget.assertRoomFor(this.length * SIZES.character);
    return this.store.read(this.path, this.length);
  }

  decode<T>(decoder: Decoder<T>, uri: string): T {
    const { cache } = this;
    cache.decoded ??= new Map();
    if (!cache.decoded.has(decoder)) {
      const text = this.read();
      // It is never released, because the invariants' history keeps the rows of files that are gone.
      this.budget.hold(decoder.sizeOf(text));
      cache.decoded.set(decoder, decoder.decode(text, uri));
    }
    return cache.decoded.get(decoder) as T;
  }

  /** Names the child after its path. */
  attach(child: Inode): void {
    child.name = baseName(child.path);
    child.parent = this;
    this.entries?.set(child.name, child);
    if (!isHidden(child.name)) this.visibleChildCount++;
    this.logChange(child.name, false);
    this.listing = undefined;
  }

  detach(child: Inode): void {
    child.parent = undefined;
    this.entries?.delete(child.name);
    if (!isHidden(child.name)) this.visibleChildCount--;
    this.logChange(child.name, true);
    this.listing = undefined;
  }

  markDeleted(): void {
    this.store = undefined;
  }

  /** This inode and all below it, each child before its parent. */
  subtree(): Inode[] {
    const inodes: Inode[] = [this];
    for (const inode of inodes) for (const child of inode.entries?.values() ?? []) inodes.push(child);
    return inodes.reverse();
  }
}
