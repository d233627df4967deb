// The counts of a run's checks, in words.

import { plural } from "../../collections/plural.js";
import { sum } from "../../collections/sum.js";
import type { InvariantName } from "../../invariants/verdicts/invariant-names.js";
import type { CheckCount } from "../../invariants/verdicts/verdicts.js";

/** The invariants that can hold without any replica. */
const WITHOUT_LINK: readonly InvariantName[] = ["contained", "stable-reads", "plain-writes", "progress"];

/** Such as "12 checks held, 2 skipped". It says so if no replica was compared with its source. */
export function describeChecks(checks: readonly CheckCount[]): string {
  const held = sum(checks, (check) => check.held);
  const violated = sum(checks, (check) => check.violated);
  const skipped = sum(checks, (check) => sum(Object.values(check.skipped), Number));
  if (held + violated + skipped === 0) return "nothing was compared";
  const parts = [`${plural(held, "check")} held`];
  if (violated > 0) parts.push(`${violated} violated`);
  if (skipped > 0) parts.push(`${skipped} skipped`);
  const hasCompared = checks.some(
    (check) => !WITHOUT_LINK.includes(check.invariant) && check.held + check.violated > 0,
  );
  if (!hasCompared) parts.push("but nothing was compared with a source");
  return parts.join(", ");
}
