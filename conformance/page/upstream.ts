// The tests in HDP 3.1.5's replication suites. A scenario's `covers` names one by its `id`.
import { readFileSync } from "node:fs";

export interface UpstreamTest {
  readonly id: string;
  readonly suite: string;
  readonly name: string;
  readonly area: string;
  /** "in" if a user can observe its behaviour, else "out". */
  readonly scope: string;
  readonly behaviour: string;
  /** Why it is out of scope, or has no scenario. */
  readonly reason?: string;
  /** Where its scenarios check less than it does. */
  readonly caveat?: string;
}

export function readUpstreamTests(): UpstreamTest[] {
  const [, ...lines] = readFileSync("test/parity/upstream.tsv", "utf8").trimEnd().split("\n");
  return lines.map((line) => {
    const [suite = "", name = "", area = "", scope = "", behaviour = "", reason, caveat] = line.split("\t");
    return { id: `${suite}.${name}`, suite, name, area, scope, behaviour, reason, caveat };
  });
}
