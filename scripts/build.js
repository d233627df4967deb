import { bundle } from "./bundle.js";
import { bundleUi } from "./bundle-ui.js";
import { declare } from "./declare.js";
import { writeLicenses } from "./licenses.js";

writeLicenses([...(await bundle()), ...(await bundleUi())]);
declare();
