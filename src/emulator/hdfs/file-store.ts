// The memfs volume that holds one file system's directories and bytes.
//
// memfs follows POSIX, and a rename there silently replaces its target. The Namespace therefore checks HDFS's
// rules before each call. It never asks memfs for a file's status, because those times come from the host's clock.
import { Volume } from "memfs";
import { transientBytes, transientUtf8 } from "../../collections/utf8.js";

/** Keeps the host's user, platform and working directory out of the volume. */
const PROCESS = { cwd: () => "/", platform: "linux", env: {}, emitWarning: () => {} } as const;

// memfs would put a text that it writes or reads into the pool from which it takes files' bytes, and each file would
// keep that garbage alive.
const [toBytes, roomFor] = [transientUtf8(), transientBytes()];
const UTF_8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** A name may hold any character. memfs refuses NUL, and on Windows it takes a backslash for a slash. */
function escaped(path: string): string {
  return path.replace(/[%\\\0]/g, encodeURIComponent);
}

/** No escaped path is like this. */
function sparePath(number: number): string {
  return `/%spare${number}`;
}

/** Paths are absolute. Text is stored as UTF-8, so half of a surrogate pair reads back as U+FFFD. */
export class FileStore {
  readonly volume = Volume.fromJSON({}, "/", { process: PROCESS });
  /** memfs never frees a directory, so one that is deleted is set aside, and serves as the next that is made. */
  private spareCount = 0;

  get hasSpareDirectory(): boolean {
    return this.spareCount > 0;
  }

  /** `length` is the file's, in bytes. */
  read(path: string, length: number): string {
    const bytes = roomFor(length);
    this.withOpenFile(path, "r", (descriptor) => this.volume.readSync(descriptor, bytes, 0, length, 0));
    return UTF_8.decode(bytes);
  }

  /** Replaces a file's text (`w`) or adds to it (`a`), and returns the number of bytes written. */
  write(path: string, text: string, flag: "w" | "a"): number {
    return this.withOpenFile(path, flag, (descriptor) => this.volume.writeSync(descriptor, toBytes(text)));
  }

  mkdir(path: string): void {
    if (this.hasSpareDirectory) this.volume.renameSync(sparePath(--this.spareCount), escaped(path));
    else this.volume.mkdirSync(escaped(path));
  }

  rename(from: string, to: string): void {
    this.volume.renameSync(escaped(from), escaped(to));
  }

  /** A tree must be deleted file by file, because memfs's recursive `rm` never frees the bytes. */
  deleteFile(path: string): void {
    this.volume.unlinkSync(escaped(path));
  }

  deleteEmptyDirectory(path: string): void {
    this.volume.renameSync(escaped(path), sparePath(this.spareCount++));
  }

  private withOpenFile(path: string, flag: string, work: (descriptor: number) => number): number {
    const descriptor = this.volume.openSync(escaped(path), flag);
    try {
      return work(descriptor);
    } finally {
      this.volume.closeSync(descriptor);
    }
  }
}
