// Which of the run's dumps a load is reading. Operators copy and move dumps, and reuse the paths,
// so a dump is known by what its directory holds. Nothing in it is parsed.
import type { Hdfs } from "../../emulator/hdfs/hdfs.js";
import { baseName } from "../../emulator/hdfs/paths.js";
import type { Dump } from "./dump.js";

interface Listing {
  /** The directories in the dump: its databases, or its events. */
  readonly names: readonly string[];
  /** The text of the files beside those directories. It holds the dump's range of events and its cluster's CM root. */
  readonly text: string;
}

function listingOf(hdfs: Hdfs, directory: string): Listing {
  const children = hdfs.listIfExists(directory);
  const files = children.filter(({ isDirectory }) => !isDirectory);
  return {
    names: children.filter(({ isDirectory }) => isDirectory).map(({ name }) => name),
    text: files.map(({ name }) => hdfs.read(`${directory}/${name}`)).join("\n"),
  };
}

export class KnownDumps {
  private readonly byDirectory = new Map<string, Listing & { readonly dump: Dump }>();
  /** By the last name of the directory, and numbered in the order in which they finished. */
  private readonly byName = new Map<string, { readonly dump: Dump; readonly number: number }>();

  add(dump: Dump): void {
    this.byName.set(baseName(dump.directory), { dump, number: this.byName.size });
    const { inspector } = dump.source.cluster;
    this.byDirectory.set(inspector.qualify(dump.directory), { dump, ...listingOf(inspector, dump.directory) });
  }

  /** The last of the run's dumps that lies in `parent` under its own name. */
  latestIn(hdfs: Hdfs, parent: string): Dump | undefined {
    const found = hdfs.listIfExists(parent).flatMap(({ name }) => this.byName.get(name) ?? []);
    return found.sort((a, b) => a.number - b.number).at(-1)?.dump;
  }

  /**
   * The dump that is most like the one in `directory`. The same text counts most, then the same directory name, then
   * the share of subdirectories in common. Of equals it takes one that `isExpected`, and then the latest.
   */
  identify(hdfs: Hdfs, directory: string, isExpected: (dump: Dump) => boolean): Dump | undefined {
    const { names, text } = listingOf(hdfs, directory);
    const original = this.byDirectory.get(hdfs.qualify(directory));
    if (original?.text === text) return original.dump;
    const found = new Set(names);
    let best: { dump: Dump; score: number } | undefined;
    for (const known of this.byDirectory.values()) {
      const shared = known.names.filter((name) => found.has(name)).length;
      const overlap = shared / Math.max(1, known.names.length + found.size - shared);
      const hasSameName = baseName(known.dump.directory) === baseName(directory);
      const likeness = (known.text === text ? 4 : 0) + (hasSameName ? 2 : 0) + overlap;
      const score = likeness + (isExpected(known.dump) ? 1e-9 : 0);
      if (likeness > 0 && score >= (best?.score ?? 0)) best = { dump: known.dump, score };
    }
    return best?.dump;
  }
}
