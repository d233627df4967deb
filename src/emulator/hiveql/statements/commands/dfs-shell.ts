import type { Loan } from "../../../../sim/budget.js";
import { IOException } from "../../../hdfs/errors.js";
import type { Hdfs } from "../../../hdfs/hdfs.js";
import type { FileStatus } from "../../../hdfs/namespace.js";
import { expandGlob, joinPath } from "./glob.js";

/** A file or directory, with its path as the command line spells it. */
export interface PathData {
  readonly path: string;
  readonly status: FileStatus;
}

export interface Invocation {
  readonly hdfs: Hdfs;
  readonly loan: Loan;
  readonly options: ReadonlySet<string>;
  readonly operands: readonly string[];
}

export interface DfsCommand {
  readonly options: readonly string[];
  readonly minOperands: number;
  /** Gives the lines that it prints. */
  readonly run: (invocation: Invocation) => string[];
}

export function pathError(path: string, reason: string): IOException {
  return new IOException(`\`${path}': ${reason}`);
}

export function itemsMatching(hdfs: Hdfs, pattern: string): PathData[] {
  return expandGlob(hdfs, pattern).map((path) => ({ path, status: hdfs.stat(path) as FileStatus }));
}

/** Every pattern must match. As all are expanded first, a mistyped one stops a command before it changes anything. */
export function requireItems(hdfs: Hdfs, patterns: readonly string[]): PathData[] {
  return patterns.flatMap((pattern) => {
    const items = itemsMatching(hdfs, pattern);
    if (items.length === 0) throw pathError(pattern, "No such file or directory");
    return items;
  });
}

export function childrenOf(hdfs: Hdfs, { path, status }: PathData): PathData[] {
  return status.isDirectory
    ? hdfs.list(path).map((child) => ({ path: joinPath(path, child.name), status: child }))
    : [];
}

/** The item and all below it, each directory before its children. */
export function treeOf(hdfs: Hdfs, item: PathData): PathData[] {
  const items: PathData[] = [];
  const pending = [item];
  for (let next = pending.pop(); next; next = pending.pop()) {
    items.push(next);
    for (const child of childrenOf(hdfs, next).reverse()) pending.push(child);
  }
  return items;
}
