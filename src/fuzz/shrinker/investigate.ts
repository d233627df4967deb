// From a failing run to its report: the quirks behind it, its shrunk case and its scenario file.
import type { FuzzRun } from "../operator/execute-run.js";
import { attribute, repeat } from "./culprits.js";
import { type FindingReport, reportOf } from "./report.js";
import { shrink } from "./shrink.js";

export function investigate(failing: FuzzRun, origin: string, isStopped?: () => boolean): FindingReport {
  // With the other quirks on, the shrinker could slip to another cause of the same symptom.
  const shrunk = shrink(attribute(failing).isolated, isStopped);
  const { culprits, isolated } = attribute(shrunk);
  // The file has the campaign's own clusters, unless another of their quirks gets in the way of the shrunk case.
  return reportOf(repeat(isolated, failing.setup) ?? isolated, origin, culprits);
}
