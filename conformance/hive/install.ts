// Fetches a release of Hive from Maven Central and Java 8 from conda-forge into .hive/, unless they are there.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { HarnessError } from "../errors.js";
import { RELEASES, type Release } from "./releases.js";

const here = fileURLToPath(new URL(".", import.meta.url));
export const HOME = join(here, "../../.hive");
const JAVA = join(HOME, "java8");

function run(cwd: string, program: string, ...args: string[]): void {
  try {
    execFileSync(program, args, { cwd, stdio: ["ignore", 2, 2] });
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    throw new HarnessError(isMissing ? `Real Hive needs ${program} on the PATH.` : `${program} failed.`);
  }
}

const maven = (release: Release, ...args: string[]): void => run(join(here, release), "mvn", "-B", "-q", ...args);

function download(release: Release, artifact: string, ending: string): string {
  const folder = join(HOME, release);
  maven(release, "dependency:copy", `-Dartifact=${artifact}`, `-DoutputDirectory=${folder}`);
  return readdirSync(folder).find((name) => name.endsWith(ending)) ?? "";
}

function build(release: Release, folder: string): void {
  const { schema, listener } = RELEASES[release];
  maven(release, "dependency:build-classpath", `-Dmdep.outputFile=${join(folder, "jars")}`, "-DincludeScope=runtime");
  const archive = download(release, schema.artifact, ".tar.gz");
  run(folder, "tar", "-xzf", archive, "--wildcards", `*/${schema.file}`, "--transform=s,.*/,,");
  const sources = [join(here, "Cluster.java")];
  if (listener) {
    run(folder, join(JAVA, "bin/jar"), "xf", download(release, listener.artifact, "-sources.jar"), listener.file);
    const source = join(folder, listener.file);
    writeFileSync(
      source,
      listener.cuts.reduce((text, cut) => text.replace(cut, ""), readFileSync(source, "utf8")),
    );
    sources.push(source);
  }
  const jars = readFileSync(join(folder, "jars"), "utf8");
  run(folder, join(JAVA, "bin/javac"), "-proc:none", "-nowarn", "-cp", jars, "-d", folder, ...sources);
}

export function install(release: Release): { java: string; classPath: string; schema: string } {
  const folder = join(HOME, release);
  mkdirSync(folder, { recursive: true });
  if (!existsSync(JAVA)) run(HOME, "micromamba", "create", "-y", "-q", "-p", JAVA, "-c", "conda-forge", "openjdk=8");
  const builtMs = statSync(join(folder, "Cluster.class"), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const inputs = ["Cluster.java", "releases.ts", `${release}/pom.xml`];
  if (inputs.some((input) => statSync(join(here, input)).mtimeMs > builtMs)) build(release, folder);
  return {
    java: join(JAVA, "bin/java"),
    classPath: [folder, readFileSync(join(folder, "jars"), "utf8")].join(delimiter),
    schema: join(folder, RELEASES[release].schema.file),
  };
}
