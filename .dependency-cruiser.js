/** Each layer may import only those before it. */
const LAYERS = [
  "sim",
  "emulator",
  "replicator",
  "invariants",
  "scenario",
  "fuzz",
  "server",
  "live",
  "cli",
  "library",
  "ui",
];
const NODE_ONLY = ["server", "live", "cli", "library"];

const within = (layers) => `^src/(${layers.join("|")})/`;

export default {
  forbidden: [
    ...LAYERS.slice(0, -1).map((layer, index) => ({
      name: `${layer}-imports-only-earlier-layers`,
      severity: "error",
      from: { path: within([layer]) },
      to: { path: within(LAYERS.slice(index + 1)) },
    })),
    {
      name: "ui-imports-no-node-layer",
      severity: "error",
      from: { path: within(["ui"]) },
      to: { path: within(NODE_ONLY) },
    },
    {
      name: "no-node-api-in-browser-code",
      severity: "error",
      from: { path: within(LAYERS.filter((layer) => !NODE_ONLY.includes(layer))) },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "every-folder-is-a-layer",
      severity: "error",
      from: {},
      to: { path: "^src/[^/]+/", pathNot: within(LAYERS) },
    },
    {
      name: "reference-model-shares-no-code",
      severity: "error",
      from: { path: "^src/fuzz/model/" },
      to: { pathNot: "^src/fuzz/model/" },
    },
    { name: "every-import-resolves", severity: "error", from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
