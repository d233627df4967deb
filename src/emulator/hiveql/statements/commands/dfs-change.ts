// The dfs commands that change files. They bypass the metastore, so they log no event and skip change management.
import { IOException } from "../../../hdfs/errors.js";
import type { Hdfs } from "../../../hdfs/hdfs.js";
import { isWithin, splitUri } from "../../../hdfs/paths.js";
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
import { expandGlob, joinPath } from "./glob.js";

function assertParentExists(hdfs: Hdfs, path: string): void {
  if (!hdfs.stat(`${path}/..`)?.isDirectory) throw pathError(path, "No such file or directory");
}

/** The paths that the pattern matches. If there are none, the pattern itself is taken as a path. */
function matchesOrNew(hdfs: Hdfs, pattern: string): string[] {
  const paths = expandGlob(hdfs, pattern);
  return paths.length > 0 ? paths : [pattern];
}

function makeDirectories({ hdfs, options, operands }: Invocation): string[] {
  for (const path of operands.flatMap((pattern) => matchesOrNew(hdfs, pattern))) {
    const status = hdfs.stat(path);
    if (status && !status.isDirectory) throw pathError(path, "Is not a directory");
    if (!options.has("-p")) {
      if (status) throw pathError(path, "File exists");
      assertParentExists(hdfs, path);
    }
    hdfs.mkdirs(path);
  }
  return [];
}

function touch({ hdfs, operands }: Invocation): string[] {
  for (const path of operands.flatMap((pattern) => matchesOrNew(hdfs, pattern))) {
    const status = hdfs.stat(path);
    if (status?.isDirectory) throw pathError(path, "Is a directory");
    if (status && status.length > 0) throw pathError(path, "Not a zero-length file");
    assertParentExists(hdfs, path);
    hdfs.write(path, "");
  }
  return [];
}

function remove({ hdfs, options, operands }: Invocation): string[] {
  const items = options.has("-f")
    ? operands.flatMap((each) => itemsMatching(hdfs, each))
    : requireItems(hdfs, operands);
  const directory = items.find(({ status }) => status.isDirectory);
  if (directory && !options.has("-r") && !options.has("-R")) throw pathError(directory.path, "Is a directory");
  if (options.has("-skipTrash"))
    return items.filter(({ path }) => hdfs.delete(path)).map(({ path }) => `Deleted ${path}`);
  for (const { path } of items) hdfs.trash(path);
  return [];
}

function removeDirectories({ hdfs, options, operands }: Invocation): string[] {
  for (const item of requireItems(hdfs, operands)) {
    if (!item.status.isDirectory) throw pathError(item.path, "Is not a directory");
    if (!hdfs.exists(item.path)) continue;
    if (childrenOf(hdfs, item).length === 0) hdfs.delete(item.path);
    else if (!options.has("--ignore-fail-on-non-empty")) throw pathError(item.path, "Directory is not empty");
  }
  return [];
}

/** Each source with the path that it is to get: below the last operand, if that is a directory. */
function transfers({ hdfs, operands }: Invocation): [source: PathData, target: string][] {
  const sources = requireItems(hdfs, operands.slice(0, -1));
  const [destination = "", ...others] = matchesOrNew(hdfs, operands.at(-1) as string);
  if (others.length > 0) throw pathError(operands.at(-1) as string, "Too many matches");
  const status = hdfs.stat(destination);
  if (!status?.isDirectory && sources.length > 1) {
    throw pathError(destination, status ? "Is not a directory" : "No such file or directory");
  }
  assertParentExists(hdfs, destination);
  return sources.map((source) => {
    const name = hdfs.qualify(source.path).replace(/.*\//s, "");
    const target = status?.isDirectory ? joinPath(destination, name) : destination;
    if (isWithin(hdfs.qualify(target), hdfs.qualify(source.path))) {
      throw pathError(source.path, `\`${target}' is itself or a subdirectory of itself`);
    }
    return [source, target];
  });
}

function move(invocation: Invocation): string[] {
  const { hdfs } = invocation;
  const fileSystemOf = (path: string): string => splitUri(hdfs.qualify(path))[0];
  for (const [{ path }, target] of transfers(invocation)) {
    if (fileSystemOf(path) !== fileSystemOf(target)) throw pathError(path, "Does not match target filesystem");
    if (hdfs.exists(target)) throw pathError(target, "File exists");
    hdfs.rename(path, target);
  }
  return [];
}

function copy(invocation: Invocation): string[] {
  const { hdfs, options } = invocation;
  for (const [source, target] of transfers(invocation)) {
    for (const { path, status } of treeOf(hdfs, source)) {
      const to = path === source.path ? target : `${target}/${path.slice(source.path.length)}`;
      if (status.isDirectory) hdfs.mkdirs(to);
      else if (hdfs.exists(to) && !options.has("-f")) throw pathError(to, "File exists");
      else hdfs.write(to, hdfs.read(path));
      if (options.has("-p")) hdfs.setAttributes(to, { owner: status.owner, modifiedMs: status.modifiedMs });
    }
  }
  return [];
}

/** Groups are not kept, so `owner:group` sets the owner alone. */
function changeOwner({ hdfs, options, operands: [spec = "", ...patterns] }: Invocation): string[] {
  if (!/^[\w./@-]*(:[\w./@-]*)?$/.test(spec)) {
    throw new IOException(`'${spec}' does not match expected pattern for [owner][:group].`);
  }
  const [owner] = spec.split(":");
  const items = requireItems(hdfs, patterns).flatMap((item) => (options.has("-R") ? treeOf(hdfs, item) : [item]));
  if (owner) for (const { path } of items) hdfs.setAttributes(path, { owner });
  return [];
}

export const CHANGING_COMMANDS: Readonly<Record<string, DfsCommand>> = {
  "-mkdir": { options: ["-p"], minOperands: 1, run: makeDirectories },
  "-touchz": { options: [], minOperands: 1, run: touch },
  "-rm": { options: ["-r", "-R", "-f", "-skipTrash"], minOperands: 1, run: remove },
  "-rmr": {
    options: ["-f", "-skipTrash"],
    minOperands: 1,
    run: (invocation) => remove({ ...invocation, options: new Set([...invocation.options, "-r"]) }),
  },
  "-rmdir": { options: ["--ignore-fail-on-non-empty"], minOperands: 1, run: removeDirectories },
  "-mv": { options: [], minOperands: 2, run: move },
  "-cp": { options: ["-f", "-p"], minOperands: 2, run: copy },
  "-chown": { options: ["-R"], minOperands: 2, run: changeOwner },
};
