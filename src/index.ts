export { createClusters } from "./library/clusters.js";
export { run, sweep } from "./library/files.js";
export { fuzz } from "./library/fuzz.js";
export { scenarioTests } from "./library/scenario-tests.js";
export { StepFailure } from "./library/step-failure.js";
export type { Clusters, Report, Row, Setup, Step, Summary, Violation } from "./library/types.js";
