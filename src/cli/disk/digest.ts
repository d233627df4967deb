// Short checksums, by which the reports of shards show that they had the same input and the same hivesim.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { ReadFile } from "../../scenario/state/bindings.js";
import { packagePath, packageVersion } from "./package.js";

/** Line endings do not count, since git changes them from one machine to the next. */
export function digestOf(texts: readonly string[]): string {
  const plain = JSON.stringify(texts.map((text) => text.replaceAll("\r\n", "\n")));
  return createHash("sha256").update(plain).digest("hex").slice(0, 16);
}

/** The digest of a scenario's text, and of the files that have been read for it. */
export class ScenarioDigest {
  private readonly texts: Set<string>;

  constructor(
    text: string,
    private readonly reader: ReadFile,
  ) {
    this.texts = new Set([text]);
  }

  readonly readFile: ReadFile = (path) => {
    const text = this.reader(path);
    this.texts.add(text);
    return text;
  };

  get value(): string {
    return digestOf([...this.texts]);
  }
}

/**
 * The version with a digest of the bundle, since many commits have one version. The entry files are enough, because
 * they import the other files by names that hold those files' hashes.
 */
export function releaseId(): string {
  const entries = ["main", "files-worker", "driver-worker", "fuzz-worker"];
  const texts = entries.map((name) => readFileSync(packagePath(`dist/${name}.js`), "utf8"));
  return `${packageVersion()}+${digestOf(texts)}`;
}
