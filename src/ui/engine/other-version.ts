// Rewrites a scenario so that it runs on another version.
import type { VersionName } from "../../emulator/versions/versions.js";
import type { ClusterView } from "../../scenario/record/recording.js";
import { EditRefused, ScenarioDocument } from "./scenario-document.js";

/**
 * `clusters` are as the scenario starts them. In a scenario with upgrades, the version replaces only the one to which
 * the last upgrade leads, so the older clusters start as they did.
 */
export function withVersion(text: string, clusters: readonly ClusterView[], version: VersionName): string {
  const draft = new ScenarioDocument(text);
  const steps = draft.steps.flatMap((_, top) => draft.mapAt(["steps", top]) ?? []);
  const upgrades = steps.filter((step) => step.has("upgrade"));
  const goal = upgrades.at(-1)?.get("to");
  for (const step of upgrades) if (step.get("to") === goal) draft.set(step, "to", version);
  const replaced = clusters.filter((cluster) => goal === undefined || cluster.version === goal);
  if (replaced.length === 0) return draft.toString();

  const root = draft.mapAt([]);
  if (!root) throw new EditRefused("The scenario merges another map. Write that out in the editor first.");
  // Clusters often share their settings through an alias, so each is written out afresh.
  const written = draft.dataAt(["clusters"]) as Record<string, object> | undefined;
  const settingsOf = (cluster: ClusterView): object => ({
    ...written?.[cluster.name],
    version: replaced.includes(cluster) ? version : cluster.version,
  });
  draft.set(root, "clusters", new Map(clusters.map((cluster) => [cluster.name, settingsOf(cluster)])));
  return draft.toString();
}
