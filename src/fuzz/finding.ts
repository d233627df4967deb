import type { InvariantName } from "../invariants/names.js";
import type { RowDifference } from "../invariants/violation.js";
import type { Failure } from "../scenario/outcome.js";

/** What went wrong in a run. */
export interface Finding {
  /** `model` if the source's answer is wrong, `error` if nothing accounts for a failure, `bug` if hivesim threw. */
  readonly kind: InvariantName | "model" | "error" | "bug";
  readonly message: string;
  readonly rows?: RowDifference;
  /** The same for findings that differ only in their names and numbers. */
  readonly signature: string;
}

/** Ends a run at its first finding. */
export class Found extends Error {
  constructor(readonly finding: Finding) {
    super(finding.message);
  }
}

const MAX_SIGNATURE_LENGTH = 160;
const PARTICULARS =
  /hdfs:\S+|\/\S+|\(.*?\)|\b(?:shop|copy|spare)\.\w+|\b\w*\d\w*( rows?| partitions?)?|\b(?:replica|third)\b/g;

function generalize(message: string): string {
  const [line = ""] = message.replace(/^FAILED: .*?Task\. /, "").split("\n");
  return line.replace(PARTICULARS, "_").slice(0, MAX_SIGNATURE_LENGTH);
}

export function findingOf(kind: Finding["kind"], message: string, rows?: RowDifference): Finding {
  // These two are told in the fuzzer's own words, which name the tables.
  const isOwn = kind === "model" || kind === "progress";
  return { kind, message, rows, signature: isOwn ? kind : `${kind}: ${generalize(message)}` };
}

export function findingOfFailure({ kind, violation, message, rows }: Failure): Finding {
  if (violation) return { ...findingOf(violation.invariant, violation.message, rows), message };
  return findingOf(kind === "error" ? "error" : "bug", message, rows);
}

export function findingOfBug(error: unknown): Finding {
  return findingOf("bug", (error instanceof Error && error.stack) || String(error));
}
