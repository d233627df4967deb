import { bundle } from "./bundle.js";
import { declare } from "./declare.js";

await bundle();
declare();
