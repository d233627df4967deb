import { findScenarioFiles } from "../cli/disk/find-scenarios.js";
import type { FileOptions } from "./public-types.js";
import { run } from "./run-and-sweep.js";

/**
 * Makes a test of every scenario file under a folder. It takes the caller's own `test`, from
 * vitest or any runner like it, so that hivesim depends on none.
 */
export function scenarioTests(
  test: (name: string, body: () => Promise<void>) => unknown,
  folder: string,
  options: FileOptions = {},
): void {
  for (const { path } of findScenarioFiles([folder])) {
    test(path, async () => {
      const { passed, text } = await run(path, options);
      if (!passed) throw new Error(`\n${text}`);
    });
  }
}
