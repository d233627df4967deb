/** The layers of each folder, lowest first. A layer may import only those before it. */
const LAYERS = {
  src: [
    "collections",
    "sim",
    "emulator",
    "replicator",
    "invariants",
    "scenario",
    "fuzz",
    "sweep",
    "explain",
    "check",
    "host",
    "thrift",
    "server",
    "driver-sweep",
    "live",
    "cli",
    "library",
    "ui",
  ],
  "src/emulator": [
    "values",
    "versions",
    "hdfs",
    "runtime",
    "metastore",
    "storage",
    "hiveql",
    "services",
    "cluster",
    "api",
  ],
  "src/invariants": ["verdicts", "snapshot", "history", "links", "compare", "checks"],
  "src/emulator/metastore": ["objects", "backend", "schema", "stores", "events", "txn", "operations"],
  "src/replicator": ["format", "context", "copy", "tables", "events", "databases", "protocol", "policy"],
  "src/scenario": ["format", "expect", "state", "steps", "read", "write", "summary", "run", "narration", "record"],
  "src/cli": [
    "disk",
    "terminal",
    "options",
    "scenario-files",
    "fuzz",
    "reporters",
    "merge",
    "threads",
    "shell",
    "commands",
  ],
  "src/check": ["input", "rehearsal", "report"],
  "src/fuzz": ["model", "cases", "results", "operator", "start", "generator", "shrinker"],
};
const NODE_ONLY = ["host", "thrift", "server", "driver-sweep", "live", "cli", "library"];

const within = (folder, layers) => `^${folder}/(${layers.join("|")})/`;

function orderRules([folder, layers]) {
  const rules = layers.slice(0, -1).map((layer, index) => ({
    name: `${folder}/${layer} imports only earlier layers`,
    from: { path: within(folder, [layer]) },
    to: { path: within(folder, layers.slice(index + 1)) },
  }));
  const strays = { path: `^${folder}/`, pathNot: [within(folder, layers), "^src/index.ts$"] };
  return [...rules, { name: `every file of ${folder} is in a layer`, from: {}, to: strays }];
}

const RULES = [
  ...Object.entries(LAYERS).flatMap(orderRules),
  { name: "no import cycle, even of types", from: {}, to: { circular: true } },
  {
    name: "the replicator reaches the emulator only through src/emulator/api",
    from: { path: "^src/replicator/" },
    to: { path: "^src/emulator/", pathNot: "^src/emulator/api/" },
  },
  { name: "ui imports no Node layer", from: { path: "^src/ui/" }, to: { path: within("src", NODE_ONLY) } },
  {
    name: "no Node API in browser code",
    from: {
      path: within(
        "src",
        LAYERS.src.filter((layer) => !NODE_ONLY.includes(layer)),
      ),
    },
    to: { dependencyTypes: ["core"] },
  },
  {
    name: "the reference model shares no code",
    from: { path: "^src/fuzz/model/" },
    to: { pathNot: "^src/fuzz/model/" },
  },
  { name: "every import resolves", from: {}, to: { couldNotResolve: true } },
];

export default {
  forbidden: RULES.map((rule) => ({ ...rule, severity: "error" })),
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
