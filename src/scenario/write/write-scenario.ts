// Writes steps that a program has made as the text of a scenario file.
import { Document, isScalar, isSeq, visit } from "yaml";
import type { ClusterSpec } from "../../emulator/cluster/cluster.js";
import { formatDuration } from "../../sim/duration.js";
import type { RunnerSetup } from "../format/setup.js";
import { escapeVariables } from "../format/variables.js";

export interface ScenarioDraft extends RunnerSetup {
  readonly name?: string;
  readonly about?: string;
  /** The steps as the runner takes them, so `${...}` in them is a variable. */
  readonly steps: readonly unknown[];
}

const LISTS_OF_ROWS: readonly unknown[] = ["rows", "contains", "lacks", "write"];

export function writeScenario({ name, about, vars, clusters, breaks, ignores, steps }: ScenarioDraft): string {
  const data = {
    name: name && escapeVariables(name),
    about: about && escapeVariables(about),
    vars: escapeValues(vars ?? []),
    clusters: new Map(clusters.map((cluster) => [cluster.name, settingsOf(cluster)])),
    breaks: breaks?.length ? breaks : undefined,
    ignores: ignores?.length ? ignores : undefined,
    steps,
  };
  const document = new Document(data, { aliasDuplicateObjects: false });
  visit(document, {
    Pair(_, { key, value }) {
      if (!isScalar(key) || !isSeq(value) || !LISTS_OF_ROWS.includes(key.value)) return;
      for (const row of value.items) if (isSeq(row)) row.flow = true;
    },
  });
  // A folded line would let a `--` comment swallow the SQL after it.
  return document.toString({
    lineWidth: 0,
    blockQuote: "literal",
    doubleQuotedAsJSON: true,
    flowCollectionPadding: false,
  });
}

function settingsOf({ version, conf = {}, quirks = {}, cost }: ClusterSpec): object {
  const duration = (durationMs?: number): string | undefined =>
    durationMs === undefined ? undefined : formatDuration(durationMs);
  return {
    version,
    conf: escapeValues(Object.entries(conf)),
    quirks: Object.keys(quirks).length > 0 ? quirks : undefined,
    cost: cost && { "per-file": duration(cost.perFileMs), "per-backend-row": duration(cost.perBackendRowMs) },
  };
}

function escapeValues(entries: Iterable<readonly [string, string]>): Map<string, string> | undefined {
  const escaped = new Map([...entries].map(([key, value]) => [key, escapeVariables(value)]));
  return escaped.size > 0 ? escaped : undefined;
}
