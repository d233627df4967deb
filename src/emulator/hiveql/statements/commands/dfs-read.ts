// The dfs commands that change nothing, in the layouts of Hadoop's FsShell.

import { sum } from "../../../../collections/sum.js";
import { IOException } from "../../../hdfs/errors.js";
import type { Hdfs } from "../../../hdfs/hdfs.js";
import type { FileStatus } from "../../../hdfs/namespace.js";
import { sizeOfShownLines } from "../../../storage/decoded-size.js";
import { timestampAt } from "../../../values/scalars/calendar.js";
import {
  childrenOf,
  type DfsCommand,
  type Invocation,
  itemsMatching,
  type PathData,
  pathError,
  requireItems,
  treeOf,
} from "./dfs-shell.js";

const REPLICATION = 3;

function lengthOf(status: FileStatus): number {
  return status.isDirectory ? 0 : status.length;
}

function bytesBelow(hdfs: Hdfs, item: PathData): number {
  return sum(treeOf(hdfs, item), ({ status }) => lengthOf(status));
}

function sizeText(bytes: number, { options }: Invocation): string {
  if (!options.has("-h") || bytes < 1024) return String(bytes);
  const power = Math.floor(Math.log2(bytes) / 10);
  const scaled = bytes / 1024 ** power;
  return `${Number.isInteger(scaled) ? scaled : scaled.toFixed(1)} ${"KMGT"[power - 1]}`;
}

function itemsOrHome({ hdfs, operands }: Invocation): PathData[] {
  return requireItems(hdfs, operands.length > 0 ? operands : ["."]);
}

function files({ hdfs, operands }: Invocation): PathData[] {
  const items = requireItems(hdfs, operands);
  for (const { path, status } of items) if (status.isDirectory) throw pathError(path, "Is a directory");
  return items;
}

function list(invocation: Invocation): string[] {
  const { hdfs, options } = invocation;
  const line = ({ path, status }: PathData): string => {
    if (options.has("-C")) return path;
    const mode = status.isDirectory ? "drwxr-xr-x   -" : `-rw-r--r--   ${REPLICATION}`;
    const size = sizeText(lengthOf(status), invocation).padStart(10);
    return `${mode} ${status.owner} hadoop ${size} ${timestampAt(status.modifiedMs)?.slice(0, 16)} ${path}`;
  };
  return itemsOrHome(invocation).flatMap((item) => {
    if (!item.status.isDirectory || options.has("-d")) return [line(item)];
    if (options.has("-R")) return treeOf(hdfs, item).slice(1).map(line);
    const lines = childrenOf(hdfs, item).map(line);
    return lines.length === 0 || options.has("-C") ? lines : [`Found ${lines.length} items`, ...lines];
  });
}

function concatenate(invocation: Invocation): string[] {
  const text = files(invocation)
    .map(({ path }) => {
      const part = invocation.hdfs.read(path);
      invocation.loan.borrow(sizeOfShownLines(part));
      return part;
    })
    .join("");
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

function diskUsage(invocation: Invocation): string[] {
  const { hdfs, options } = invocation;
  const rows = itemsOrHome(invocation)
    .flatMap((item) => (options.has("-s") || !item.status.isDirectory ? [item] : childrenOf(hdfs, item)))
    .map((item) => {
      const bytes = bytesBelow(hdfs, item);
      return { size: sizeText(bytes, invocation), used: sizeText(bytes * REPLICATION, invocation), path: item.path };
    });
  const width = (key: "size" | "used"): number => rows.reduce((most, row) => Math.max(most, row[key].length), 0);
  const [sizeWidth, usedWidth] = [width("size"), width("used")];
  return rows.map(({ size, used, path }) => `${size.padEnd(sizeWidth)}  ${used.padEnd(usedWidth)}  ${path}`);
}

function count(invocation: Invocation): string[] {
  return itemsOrHome(invocation).map((item) => {
    const tree = treeOf(invocation.hdfs, item);
    const directories = tree.filter(({ status }) => status.isDirectory).length;
    const counts = [directories, tree.length - directories].map((number) => String(number).padStart(12));
    return [...counts, sizeText(bytesBelow(invocation.hdfs, item), invocation).padStart(18), item.path].join(" ");
  });
}

const TESTS: Readonly<Record<string, (status: FileStatus) => boolean>> = {
  "-e": () => true,
  "-d": (status) => status.isDirectory,
  "-f": (status) => !status.isDirectory,
  "-s": (status) => lengthOf(status) > 0,
  "-z": (status) => lengthOf(status) === 0,
};

function test({ hdfs, options, operands }: Invocation): string[] {
  const [flag = ""] = options;
  const [pattern = ""] = operands;
  const holds = TESTS[flag];
  if (!holds || options.size > 1 || operands.length > 1) throw new IOException("Give one test flag and one path");
  const items = itemsMatching(hdfs, pattern);
  if (items.length === 0 || !items.every(({ status }) => holds(status))) throw pathError(pattern, `${flag} is false`);
  return [];
}

function checksum(invocation: Invocation): string[] {
  return files(invocation).map(({ path }) => `${path}\tMD5-of-0MD5-of-512CRC32C\t${invocation.hdfs.checksum(path)}`);
}

export const READING_COMMANDS: Readonly<Record<string, DfsCommand>> = {
  "-ls": { options: ["-R", "-d", "-C", "-h"], minOperands: 0, run: list },
  "-cat": { options: [], minOperands: 1, run: concatenate },
  "-du": { options: ["-s", "-h"], minOperands: 0, run: diskUsage },
  "-count": { options: ["-h"], minOperands: 0, run: count },
  "-test": { options: Object.keys(TESTS), minOperands: 1, run: test },
  "-checksum": { options: [], minOperands: 1, run: checksum },
};
