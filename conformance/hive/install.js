// Fetches a release of Hive from Maven Central and Java 8 from conda-forge into .hive/, unless they are there.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { RELEASES } from "./releases.js";

const here = fileURLToPath(new URL(".", import.meta.url));
const HOME = join(here, "../../.hive");
const JAVA = join(HOME, "java8");

function run(cwd, program, ...args) {
  try {
    execFileSync(program, args, { cwd, stdio: ["ignore", 2, 2] });
  } catch (error) {
    throw new Error(error.code === "ENOENT" ? `Real Hive needs ${program} on the PATH.` : `${program} failed.`);
  }
}

const maven = (release, ...args) => run(join(here, release), "mvn", "-B", "-q", ...args);

function download(release, artifact, ending) {
  const folder = join(HOME, release);
  maven(release, "dependency:copy", `-Dartifact=${artifact}`, `-DoutputDirectory=${folder}`);
  return readdirSync(folder).find((name) => name.endsWith(ending));
}

function build(release, folder) {
  const { schema, listener } = RELEASES[release];
  maven(release, "dependency:build-classpath", `-Dmdep.outputFile=${join(folder, "jars")}`, "-DincludeScope=runtime");
  const archive = download(release, schema.artifact, ".tar.gz");
  run(folder, "tar", "-xzf", archive, "--wildcards", `*/${schema.file}`, "--transform=s,.*/,,");
  const sources = [join(here, "Cluster.java")];
  if (listener) {
    run(folder, join(JAVA, "bin/jar"), "xf", download(release, listener.artifact, "-sources.jar"), listener.file);
    const source = join(folder, listener.file);
    writeFileSync(source, listener.cuts.reduce((text, cut) => text.replace(cut, ""), readFileSync(source, "utf8")));
    sources.push(source);
  }
  const jars = readFileSync(join(folder, "jars"), "utf8");
  run(folder, join(JAVA, "bin/javac"), "-proc:none", "-nowarn", "-cp", jars, "-d", folder, ...sources);
}

export function install(release) {
  const folder = join(HOME, release);
  mkdirSync(folder, { recursive: true });
  if (!existsSync(JAVA)) run(HOME, "micromamba", "create", "-y", "-q", "-p", JAVA, "-c", "conda-forge", "openjdk=8");
  const builtMs = statSync(join(folder, "Cluster.class"), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const inputs = ["Cluster.java", "releases.js", `${release}/pom.xml`];
  if (inputs.some((input) => statSync(join(here, input)).mtimeMs > builtMs)) build(release, folder);
  return {
    java: join(JAVA, "bin/java"),
    classPath: [folder, readFileSync(join(folder, "jars"), "utf8")].join(delimiter),
    schema: join(folder, RELEASES[release].schema.file),
  };
}
