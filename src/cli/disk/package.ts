import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A path within hivesim's own package, whether this code runs from dist/ or from src/cli/disk/. */
export function packagePath(path: string): string {
  const root = existsSync(new URL("../package.json", import.meta.url)) ? "../" : "../../../";
  return fileURLToPath(new URL(root + path, import.meta.url));
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version;
}
