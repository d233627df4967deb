#!/usr/bin/env node
import { existsSync } from "node:fs";

// Only a checkout has the build script. There the bundle follows the source by itself.
const buildScript = new URL("../scripts/bundle.js", import.meta.url);
if (existsSync(buildScript)) {
  try {
    await (await import(buildScript.href)).bundleIfStale();
  } catch (error) {
    const isUninstalled = error.code === "ERR_MODULE_NOT_FOUND";
    process.stderr.write(`hivesim: ${isUninstalled ? 'run "npm ci" in its folder first.' : error.message}\n`);
    process.exit(isUninstalled ? 2 : 3);
  }
}

const { main } = await import("../dist/main.js");
process.exitCode = await main(process.argv.slice(2));
