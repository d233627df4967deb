import { HDP_3_1 } from "./hdp-3.1.js";
import type { Profile } from "./profile.js";

export const HDP_3_1_5: Profile = {
  ...HDP_3_1,
  description: "hdp-3.1 with the emulated quirks of build 3.1.5.0-152.",
  asDocumented: false,
};
