import { bundle } from "./bundle.js";
import { bundleUi } from "./bundle-ui.js";
import { declare } from "./declare.js";

await bundle();
await bundleUi();
declare();
