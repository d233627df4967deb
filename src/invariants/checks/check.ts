import type { FileRecords } from "../../emulator/storage/file-records.js";
import type { TableHistory } from "../history/table-history.js";
import type { Changes, Link } from "../links/link.js";
import type { PartitionSnapshot } from "../snapshot/snapshot.js";
import type { Exemption } from "../verdicts/exemptions.js";
import type { Evidence, Judge } from "../verdicts/verdicts.js";

/** One invariant on one link. It reports a lasting harm when it begins, and again only if it changes or has healed. */
export interface LinkCheck {
  /** At each point of a load, at its end, and after each step. */
  look?(changes: Changes): void;
  afterLoad?(): void;
  afterStep?(): void;
  /** At the end of the step in which the replica database was dropped. */
  afterDrop?(): void;
}

export type LinkInvariant = (link: Link, judge: Judge) => LinkCheck;

export interface Harm {
  /** Stays the same for as long as the harm does, so that a lasting harm is reported once. */
  readonly signature: string;
  /** Called only if the harm has not been reported yet. */
  evidence(): Omit<Evidence, "table">;
}

/** The key under which a `Judge` reports a replica's table once in a step. */
export function subjectOf(link: Link, name: string): string {
  return `${link.replica.cluster.name} ${link.name}.${name}`;
}

/**
 * Makes the `look` of an invariant that judges each directory of the replica on its own. `test` gives undefined where
 * the invariant does not apply.
 */
export function eachDirectory(
  link: Link,
  judge: Judge,
  test: (table: TableHistory, part: PartitionSnapshot) => "held" | Exemption | Harm | undefined,
): (changes: Changes) => void {
  const signatures = new WeakMap<TableHistory, Map<string, string>>();
  return (changes) => {
    for (const [name, directories] of changes) {
      const table = link.replicaDatabase.now(name)?.history;
      if (!table) continue;
      for (const directory of directories) {
        const part = table.part(directory);
        const verdict = part && test(table, part);
        const known = signatures.get(table);
        if (typeof verdict !== "object") {
          known?.delete(directory);
          if (verdict === "held") judge.held();
          else if (verdict) judge.skipped(verdict);
        } else if (known?.get(directory) === verdict.signature) {
          judge.skipped("already-reported");
        } else {
          signatures.set(table, (known ?? new Map<string, string>()).set(directory, verdict.signature));
          judge.violated(subjectOf(link, name), () => ({ table: `${link.name}.${name}`, ...verdict.evidence() }));
        }
      }
    }
  };
}

/** Remembers the parts that have passed a test of rows, so that of a part that has grown only the new rows are tested. */
export class VerifiedSnapshots {
  private readonly verified = new WeakSet<PartitionSnapshot>();

  add(part: PartitionSnapshot): void {
    this.verified.add(part);
  }

  /** Whether every file of the part passes. It tests what each part has gained, back to one that was verified. */
  test(part: PartitionSnapshot, passes: (file: FileRecords) => boolean): boolean {
    let step: PartitionSnapshot | undefined = part;
    while (step && !this.verified.has(step) && step.gained.every(passes)) step = step.earlier;
    // A row that failed in an earlier part may have been deleted since.
    const isVerified = !step || this.verified.has(step) || (step !== part && part.files.every(passes));
    if (isVerified) this.add(part);
    return isVerified;
  }
}
