// Bundles the command line into dist/. Loading one file per command instead of a thousand modules
// is what keeps a whole run well under a second.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const DIST = join(ROOT, "dist");
const ENTRY = join(DIST, "main.js");

/** Another process may still be about to load a chunk of the bundle that it started with. */
const CHUNK_GRACE_MS = 10 * 60_000;

/**
 * Thrift has to be in the bundle: on its own it requires an ES module, which Node allows only from 20.19 on.
 * But it calls `new Buffer`, and Node warns of that in any code outside node_modules, such as a checkout's bundle.
 */
const THRIFT_WITHOUT_NEW_BUFFER = {
  name: "thrift-without-new-buffer",
  setup(build) {
    const newBuffer =
      'function newBuffer(a, b) { return typeof a === "number" ? Buffer.alloc(a) : Buffer.from(a, b); }';
    build.onLoad({ filter: /node_modules[\\/](thrift|node-int64)[\\/].*\.js$/ }, ({ path }) => ({
      contents: `${readFileSync(path, "utf8").replaceAll("new Buffer(", "newBuffer(")}\n${newBuffer}`,
    }));
  },
};

export async function bundleIfStale() {
  const builtMs = statSync(ENTRY, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sources = readdirSync(join(ROOT, "src"), { recursive: true }).map((path) => join("src", path));
  const isNewer = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs > builtMs;
  if (["src", "package-lock.json", "scripts/bundle.js", ...sources].some(isNewer)) await bundle(CHUNK_GRACE_MS);
}

/**
 * Gives the paths of the files that went in.
 * Safe beside other builds and runs: chunks are named by content, and each file appears whole, the entry last.
 */
export async function bundle(graceMs = 0) {
  const started = new Date();
  const { build } = await import("esbuild");
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: {
      main: "src/cli/main.ts",
      index: "src/index.ts",
      "fuzz-worker": "src/cli/threads/fuzz-worker.ts",
      "files-worker": "src/cli/threads/files-worker.ts",
      "driver-worker": "src/cli/threads/driver-worker.ts",
    },
    outdir: DIST,
    write: false,
    metafile: true,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    // Names stay, so that the stack of a bug can be read.
    minifySyntax: true,
    // sql.js finds its WebAssembly beside itself, and tinypool the entry of its threads.
    external: ["sql.js", "tinypool"],
    plugins: [THRIFT_WITHOUT_NEW_BUFFER],
    // The CommonJS packages in the bundle require Node's own modules.
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module";\nconst require = __createRequire(import.meta.url);',
    },
    logLevel: "silent",
  });

  mkdirSync(DIST, { recursive: true });
  for (const { path, contents } of outputFiles.toSorted((a, b) => (a.path === ENTRY) - (b.path === ENTRY))) {
    const temporary = `${path}.${process.pid}.tmp`;
    writeFileSync(temporary, contents);
    // Dated from before the source was read, so that an edit during the build makes it stale.
    utimesSync(temporary, started, started);
    renameSync(temporary, path);
  }

  const current = new Set(outputFiles.map(({ path }) => basename(path)));
  for (const name of readdirSync(DIST)) {
    const stats = statSync(join(DIST, name), { throwIfNoEntry: false });
    const isObsolete = stats?.isFile() && !current.has(name) && stats.mtimeMs < started.getTime() - graceMs;
    if (isObsolete) rmSync(join(DIST, name), { force: true });
  }
  return Object.keys(metafile.inputs);
}
