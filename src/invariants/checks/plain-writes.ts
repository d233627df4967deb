// An insert outside a transaction loses no rows. The other checks take what the source shows as the truth, so they
// cannot tell when an INSERT INTO deletes files. Left out: an overwrite, which can only keep too much.

import { plural } from "../../collections/plural.js";
import type { FileStatus } from "../../emulator/hdfs/namespace.js";
import { isHidden } from "../../emulator/hdfs/paths.js";
import { qualifiedName } from "../../emulator/metastore/objects/objects.js";
import type { PlainWriteObserver } from "../../emulator/storage/observed-write.js";
import type { ClusterHistory } from "../history/cluster-history.js";
import type { Judge } from "../verdicts/verdicts.js";

/** Gives a function that names the visible children that the directory has now, and that an insert has since lost. */
function watchLosses(directory: FileStatus): (added: readonly string[], isReplaced: boolean) => string[] {
  const takeChanges = directory.watchChildren();
  return (added, isReplaced) => {
    const changes = takeChanges();
    const gone = [...changes].flatMap(([name, change]) => (change === "gone" ? name : []));
    const suspects = isReplaced ? directory.children.map(({ name }) => name) : added;
    const overwritten = suspects.filter(
      (name) => !isHidden(name) && directory.child(name) && changes.get(name) !== "added",
    );
    return [...new Set([...overwritten, ...gone])].sort();
  };
}

export function plainWrites(history: ClusterHistory, judge: Judge): PlainWriteObserver {
  const { cluster } = history;
  return ({ table, location }) => {
    const directory = cluster.inspector.stat(location);
    if (!directory?.visibleChildCount) return () => {};
    const lostAfter = watchLosses(directory);
    const ofFailedWrites = history
      .table(table)
      ?.unlogged.writes.flatMap(({ path, process }) => (process === undefined ? [path] : []));
    return (added) => {
      const lost = lostAfter(added, cluster.inspector.stat(location) !== directory);
      if (lost.length === 0) return judge.held();
      // Nobody was promised the rows of a statement that failed.
      if (lost.every((name) => ofFailedWrites?.includes(`${location}/${name}`))) return judge.skipped("unlogged-write");
      judge.violated(`${cluster.name} ${location}`, () => ({
        table: qualifiedName(table),
        message: `On ${cluster.name} an insert has deleted ${plural(lost.length, "older file")}.`,
        cause: `The first is ${location}/${lost[0]}.`,
      }));
    };
  };
}
