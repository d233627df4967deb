// Rewrites a scenario so that it runs on another version.
import type { VersionName } from "../../emulator/versions/versions.js";
import { EditRefused, ScenarioDocument } from "./scenario-document.js";

/** A scenario with upgrades keeps its start, and its last upgrades lead to the version instead. */
export function withVersion(text: string, clusters: readonly string[], version: VersionName): string {
  const draft = new ScenarioDocument(text);
  const steps = draft.steps.flatMap((_, top) => draft.mapAt(["steps", top]) ?? []);
  const upgrades = steps.filter((step) => step.has("upgrade"));
  const goal = upgrades.at(-1)?.get("to");
  for (const step of upgrades) if (step.get("to") === goal) draft.set(step, "to", version);
  if (upgrades.length > 0) return draft.toString();

  const root = draft.mapAt([]);
  if (!root) throw new EditRefused("The scenario merges another map. Write that out in the editor first.");
  // Clusters often share their settings through an alias, so each is written out afresh.
  const written = draft.dataAt(["clusters"]) as Record<string, object> | undefined;
  draft.set(root, "clusters", new Map(clusters.map((name) => [name, { ...written?.[name], version }])));
  return draft.toString();
}
