export { createClusters } from "./library/clusters.js";
export { fuzz } from "./library/fuzz.js";
export type { Clusters, Report, Row, Setup, Step, Summary, Violation } from "./library/public-types.js";
export { run, sweep } from "./library/run-and-sweep.js";
export { scenarioTests } from "./library/scenario-tests.js";
export { StepFailure } from "./library/step-failure.js";
