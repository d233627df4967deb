import type { FileRecords } from "../../emulator/storage/reader.js";
import type { Dump } from "../dump.js";
import type { TableHistory } from "../history/table-history.js";
import type { Changes, Link } from "../link.js";
import type { Part } from "../picture.js";
import type { Violation } from "../violation.js";

export type Report = (violation: Violation) => void;

/** One invariant on one link. It reports a lasting harm when it begins, and not again until it has healed. */
export interface LinkCheck {
  /** At each point of a load, at its end, and after each step. */
  look?(changes: Changes): void;
  afterLoad?(dump: Dump): void;
  afterStep?(): void;
}

export type LinkInvariant = (link: Link, report: Report) => LinkCheck;

/** For an invariant that each directory on the replica keeps on its own. */
export function eachDirectory(
  link: Link,
  report: Report,
  /** Gives a function that tells what is wrong, called only if that is news. */
  judge: (table: TableHistory, part: Part) => (() => Omit<Violation, "table">) | undefined,
): (changes: Changes) => void {
  const harmed = new WeakMap<TableHistory, Set<string>>();
  return (changes) => {
    for (const [name, directories] of changes) {
      const table = link.replicaDatabase.now(name)?.history;
      if (!table) continue;
      for (const directory of directories) {
        const part = table.part(directory);
        const tell = part && judge(table, part);
        const known = harmed.get(table);
        if (!tell) {
          known?.delete(directory);
          continue;
        }
        if (!known?.size) report({ table: `${link.name}.${name}`, ...tell() });
        harmed.set(table, (known ?? new Set<string>()).add(directory));
      }
    }
  };
}

/** For a test of rows that, once passed, stays passed: of a part that has grown, only the new rows have to take it. */
export class Clearance {
  private readonly cleared = new WeakSet<Part>();

  grant(part: Part): void {
    this.cleared.add(part);
  }

  /** Whether every file of the part passes. It tests what each part has gained, back to one that was cleared. */
  test(part: Part, passes: (file: FileRecords) => boolean): boolean {
    let step: Part | undefined = part;
    while (step && !this.cleared.has(step) && step.gained.every(passes)) step = step.earlier;
    // A row that failed in an earlier part may have been deleted since.
    const isClear = !step || this.cleared.has(step) || (step !== part && part.files.every(passes));
    if (isClear) this.grant(part);
    return isClear;
  }
}
