import { UnsupportedError } from "../values/errors.js";
import { FileNotFoundException, UnknownHostException } from "./errors.js";
import type { FileStatus, Lease, Namespace } from "./namespace.js";
import { isHidden, isWithin, segmentsOf, splitUri } from "./paths.js";

export const LOCAL_FILE_SYSTEM = "file:";
const HOME = "/user/hive";
const TRASH = `${HOME}/.Trash/Current`;

/** A file found below a directory. */
export interface FoundFile {
  readonly uri: string;
  /** The path from that directory to the file. */
  readonly relativePath: string;
  readonly status: FileStatus;
}

/** Matches a path that needs normalizing: it has an empty name, `.`, `..` or a trailing slash. */
const IRREGULAR = /\/\.{0,2}(?:\/|$)/;

function absolute(path: string): string {
  return path[0] === "/" && !IRREGULAR.test(path) ? path : `/${segmentsOf(path).join("/")}`;
}

/** Refuses a URI on an object store, or on any other file system but HDFS and the local disk. */
export function assertEmulated(uri: string): void {
  const [fileSystem] = splitUri(uri);
  if (!/^(hdfs:|file:|$)/i.test(fileSystem)) throw new UnsupportedError(`the file system ${fileSystem}`);
}

/** An HDFS client. It takes paths on its default file system, and URIs on any that it can reach. */
export class Hdfs {
  constructor(
    readonly defaultUri: string,
    /**
     * Throws an IOException if the file system is unknown or out of reach, and an UnsupportedError if it is not
     * HDFS.
     */
    private readonly connect: (fileSystem: string) => Namespace,
  ) {}

  qualify(uri: string): string {
    const [fileSystem, path] = this.parse(uri);
    return fileSystem + path;
  }

  /** Whether the URI's file system is part of the run, even if it is out of reach for now. */
  knows(uri: string): boolean {
    try {
      this.open(uri);
      return true;
    } catch (error) {
      return !(error instanceof UnknownHostException || error instanceof UnsupportedError);
    }
  }

  stat(uri: string): FileStatus | undefined {
    const [namespace, path] = this.open(uri);
    return namespace.stat(path);
  }

  exists(uri: string): boolean {
    return this.stat(uri) !== undefined;
  }

  /** A directory's children, sorted by name, or a file by itself. Throws if the path is missing. */
  list(uri: string): readonly FileStatus[] {
    const status = this.require(uri);
    return status.isDirectory ? status.children : [status];
  }

  listIfExists(uri: string): readonly FileStatus[] {
    const status = this.stat(uri);
    if (!status) return [];
    return status.isDirectory ? status.children : [status];
  }

  /**
   * The files below a directory. Files and directories whose name `skips` accepts are left out: by default, hidden
   * ones.
   */
  walk(uri: string, skips: (name: string) => boolean = isHidden): FoundFile[] {
    const found: FoundFile[] = [];
    const visit = (directory: FileStatus, prefix: string): void => {
      for (const status of directory.children) {
        if (skips(status.name)) continue;
        const relativePath = prefix + status.name;
        if (status.isDirectory) visit(status, `${relativePath}/`);
        else found.push({ uri: `${uri}/${relativePath}`, relativePath, status });
      }
    };
    const status = this.require(uri);
    if (!status.isDirectory) return [{ uri, relativePath: status.name, status }];
    visit(status, "");
    return found;
  }

  read(uri: string): string {
    const [namespace, path] = this.open(uri);
    return namespace.read(path);
  }

  /** Fails for a file that is still open for writing. */
  checksum(uri: string): string {
    const [namespace, path] = this.open(uri);
    return namespace.checksum(path);
  }

  mkdirs(uri: string): void {
    const [namespace, path] = this.open(uri);
    namespace.mkdirs(path);
  }

  /** Creates or replaces a file, and creates its parents. With a lease the file stays open. */
  write(uri: string, text: string, lease?: Lease): void {
    const [namespace, path] = this.open(uri);
    namespace.write(path, text, lease);
  }

  append(uri: string, text: string): void {
    const [namespace, path] = this.open(uri);
    namespace.append(path, text);
  }

  copyFile(from: string, to: string): void {
    const [source, fromPath] = this.open(from);
    const original = source.requireFile(fromPath);
    const [target, toPath] = this.open(to);
    target.writeCopy(toPath, original);
  }

  /** Copies a file or a tree. Empty directories below the top one are left out. */
  copy(from: string, to: string): void {
    if (!this.require(from).isDirectory) {
      this.copyFile(from, to);
      return;
    }
    const files = this.walk(from, () => false);
    this.mkdirs(to);
    for (const { uri, relativePath } of files) this.copyFile(uri, `${to}/${relativePath}`);
  }

  /** The target must not exist. Between file systems it is a copy and a delete. */
  rename(from: string, to: string): void {
    const [source, fromPath] = this.open(from);
    const [target, toPath] = this.open(to);
    if (source === target) {
      source.rename(fromPath, toPath);
    } else {
      this.copy(from, to);
      source.delete(fromPath);
    }
  }

  /** Removes a file or a whole tree, and tells whether it was there. */
  delete(uri: string): boolean {
    const [namespace, path] = this.open(uri);
    return namespace.delete(path);
  }

  /** Moves a file or tree to its file system's trash, and tells whether it was there. */
  trash(uri: string): boolean {
    const [fileSystem, path] = this.parse(uri);
    if (fileSystem === LOCAL_FILE_SYSTEM || isWithin(path, TRASH) || isWithin(TRASH, path)) {
      return this.delete(uri);
    }
    if (!this.exists(uri)) return false;
    // If the trash already has this name, or has a file where a directory is needed, a number is added to the name.
    let target = fileSystem + TRASH;
    const names = segmentsOf(path);
    for (const [depth, name] of names.entries()) {
      const isTaken = (status?: FileStatus): boolean => !!status && (depth === names.length - 1 || !status.isDirectory);
      let free = name;
      for (let copy = 1; isTaken(this.stat(`${target}/${free}`)); copy++) free = `${name}.${copy}`;
      target += `/${free}`;
    }
    this.rename(uri, target);
    return true;
  }

  setAttributes(uri: string, attributes: { readonly owner?: string; readonly modifiedMs?: number }): void {
    const [namespace, path] = this.open(uri);
    namespace.setAttributes(path, attributes);
  }

  private require(uri: string): FileStatus {
    const status = this.stat(uri);
    if (!status) throw new FileNotFoundException(this.qualify(uri));
    return status;
  }

  private parse(uri: string): [fileSystem: string, path: string] {
    const { defaultUri } = this;
    if (uri[defaultUri.length] === "/" && uri.startsWith(defaultUri))
      return [defaultUri, absolute(uri.slice(defaultUri.length))];
    const [given, path] = splitUri(uri);
    const fileSystem = this.canonical(given);
    return [fileSystem, absolute(given === "" && path[0] !== "/" ? `${HOME}/${path}` : path)];
  }

  private canonical(fileSystem: string): string {
    if (fileSystem === "" || fileSystem === "hdfs:" || fileSystem === "hdfs://") return this.defaultUri;
    if (fileSystem.startsWith(LOCAL_FILE_SYSTEM)) return LOCAL_FILE_SYSTEM;
    return fileSystem.startsWith("hdfs://") && !fileSystem.includes(":", 7) ? `${fileSystem}:8020` : fileSystem;
  }

  private open(uri: string): [Namespace, string] {
    const [fileSystem, path] = this.parse(uri);
    return [this.connect(fileSystem), path];
  }
}
