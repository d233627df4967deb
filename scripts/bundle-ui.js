// Bundles the playground and the timeline into dist/ui/. It is apart from the command line's bundle,
// so that only `ui` and `run --html` ever wait for it.
import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const OUT = join(ROOT, "dist/ui");
const LESSONS = "scenarios/lessons";

/** @public The command line imports it by its path, in a checkout. */
export async function bundleUiIfStale() {
  const modifiedMs = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const under = (folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((path) => join(folder, path));
  const sources = ["package-lock.json", "scripts/bundle-ui.js", LESSONS, ...under(LESSONS), ...under("src")];
  const builtMs = modifiedMs("dist/ui/index.html");
  if (sources.some((path) => modifiedMs(path) > builtMs)) await bundleUi();
}

/** Gives the paths of the files that went in. */
export async function bundleUi() {
  const started = new Date();
  const { build } = await import("esbuild");
  const standIns = "./src/ui/engine/node-stand-ins.ts";
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: {
      playground: "src/ui/playground/main.tsx",
      worker: "src/ui/engine/worker.ts",
      timeline: "src/ui/timeline/main.tsx",
      style: "src/ui/style/style.css",
    },
    outdir: OUT,
    write: false,
    metafile: true,
    bundle: true,
    format: "iife",
    minify: true,
    alias: {
      "node:path": "path-browserify",
      ...Object.fromEntries(["buffer", "events", "stream", "url"].map((name) => [`node:${name}`, standIns])),
    },
    define: { BUNDLED_LESSONS: JSON.stringify(await readLessons()) },
    logLevel: "silent",
  });

  const files = [
    ...outputFiles.map(({ path, contents }) => [basename(path), contents]),
    ["sqlite.wasm", readFileSync(createRequire(import.meta.url).resolve("sql.js/dist/sql-wasm-browser.wasm"))],
    // Last, as its date stands for them all.
    ["index.html", readFileSync(join(ROOT, "src/ui/playground/index.html"))],
  ];
  mkdirSync(OUT, { recursive: true });
  for (const [name, contents] of files) {
    const temporary = join(OUT, `${name}.${process.pid}.tmp`);
    writeFileSync(temporary, contents);
    utimesSync(temporary, started, started);
    renameSync(temporary, join(OUT, name));
  }
  return Object.keys(metafile.inputs);
}

async function readLessons() {
  const { parse } = await import("yaml");
  return readdirSync(join(ROOT, LESSONS))
    .filter((file) => file.endsWith(".yaml"))
    .sort()
    .map((file) => {
      const text = readFileSync(join(ROOT, LESSONS, file), "utf8").replaceAll("\r\n", "\n");
      return { id: basename(file, ".yaml"), name: parse(text).name, text };
    });
}
