export { LIMITS } from "../emulator/limits.js";

/** The newest version of the scenario format that this build reads. */
export const FORMAT_VERSION = 1;
