// For the replicator: profiles and settings.

export type { Capabilities } from "../versions/capabilities.js";
export { Conf } from "../versions/conf.js";
export { HDP_2_6_5 } from "../versions/hdp-2.6.5.js";
export { HDP_3_1 } from "../versions/hdp-3.1.js";
export type { Profile, ReplProtocolName } from "../versions/profile.js";
export { assertEmulatedSettings } from "../versions/refused-settings.js";
