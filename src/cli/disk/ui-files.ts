import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { packagePath } from "./package.js";

/** Gives a reader of the files that are bundled for the browser. In a checkout they are built first, if need be. */
export async function openUiFiles(): Promise<(name: string) => Buffer> {
  const buildScript = packagePath("scripts/bundle-ui.js");
  if (existsSync(buildScript)) await (await import(pathToFileURL(buildScript).href)).bundleUiIfStale();
  return (name) => readFileSync(packagePath(`dist/ui/${name}`));
}
