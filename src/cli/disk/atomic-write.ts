// Writes a file whole or not at all. The packages `write-file-atomic` and `atomically` do not serve: both report
// success after a short write on a full disk, and both break hard links.
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { FileError, withFileErrors } from "./file-error.js";

/** Gives false if the name is taken, even by a dangling link or by another process at the last moment. */
export function createFile(path: string, contents: string | Buffer): boolean {
  return withFileErrors(() => {
    if (isTaken(path)) return false;
    return withDraft(path, contents, 0o666, (draft) => {
      try {
        fs.closeSync(fs.openSync(path, "wx"));
      } catch (error) {
        if (codeOf(error) === "EEXIST") return false;
        throw error;
      }
      fs.renameSync(draft, path);
      return true;
    });
  });
}

/**
 * A full disk leaves the old file, or none, instead of half of the new. Owner, group, mode and links stay.
 */
export function writeWholeFile(path: string, bytes: Buffer): void {
  checkWritable(path);
  const old = statOf(path);
  if (!old) {
    if (!createFile(followLinks(path), bytes)) throw new FileError("another program has just created it.");
  } else if (isStream(old)) writeThrough(path, bytes);
  else {
    const target = followLinks(path);
    withDraft(target, bytes, 0o600, (draft) => {
      if (old.nlink > 1 || !renameOver(target, old, draft)) overwrite(target, old, bytes);
    });
  }
}

/** The draft is a complete copy beside `path`, under a name that no other file has. */
function withDraft<T>(path: string, contents: string | Buffer, mode: number, use: (draft: string) => T): T {
  const draft = join(fs.realpathSync.native(dirname(path)), `.hivesim-${randomUUID()}.tmp`);
  try {
    fs.writeFileSync(draft, contents, { flag: "wx", flush: true, mode });
    return use(draft);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** Gives false if this user cannot give a file to that owner, or if the target is mounted by itself. */
function renameOver(target: string, old: fs.Stats, draft: string): boolean {
  try {
    fs.chownSync(draft, old.uid, old.gid);
    fs.chmodSync(draft, old.mode);
    fs.renameSync(draft, target);
    return true;
  } catch (error) {
    if (["EPERM", "EINVAL", "ENOSYS", "ENOTSUP", "EBUSY"].includes(codeOf(error))) return false;
    throw error;
  }
}

/** Writes in place. The file grows first, so that a full disk shows before an old byte has changed. */
function overwrite(target: string, old: fs.Stats, bytes: Buffer): void {
  try {
    fs.appendFileSync(target, bytes.subarray(old.size), { flush: true });
  } catch (error) {
    fs.truncateSync(target, old.size);
    throw error;
  }
  fs.writeFileSync(target, bytes, { flag: "r+", flush: true });
  fs.truncateSync(target, bytes.length);
}

function writeThrough(path: string, bytes: Buffer): void {
  try {
    fs.writeFileSync(path, bytes);
  } catch (error) {
    // The pipe's reader has seen enough.
    if (codeOf(error) !== "EPIPE") throw error;
  }
}

export function checkWritable(path: string): void {
  const old = statOf(path);
  if (!old && !/[^/]$/.test(path)) throw new FileError("it is not the name of a file.");
  if (old) fs.accessSync(path, fs.constants.W_OK);
  if (!old || !isStream(old)) fs.accessSync(dirname(followLinks(path)), fs.constants.W_OK);
}

/** Unlike `realpath`, it also follows a link to a file that does not exist yet. */
function followLinks(path: string): string {
  // `join` and the plain `realpathSync` would cancel a `..` against a linked folder.
  const folder = fs.realpathSync.native(dirname(path));
  const real = join(folder, basename(path));
  if (!fs.lstatSync(real, { throwIfNoEntry: false })?.isSymbolicLink()) return real;
  const link = fs.readlinkSync(real);
  return followLinks(isAbsolute(link) ? link : `${folder}/${link}`);
}

/** A pipe, a device, or an open file that no longer has a name. None of them can be replaced. */
function isStream(stats: fs.Stats): boolean {
  return !stats.isFile() || stats.nlink === 0;
}

export function statOf(path: string): fs.Stats | undefined {
  return fs.statSync(path, { throwIfNoEntry: false });
}

export function isTaken(path: string): boolean {
  return fs.lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? "";
}
