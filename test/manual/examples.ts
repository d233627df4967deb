// Runs the fenced blocks of a page, in order, in a folder of their own that holds a copy of `scenarios/`.
//
//   yaml            A scenario, or a list of steps. It must pass, unless `file=NAME` saves it for a later command.
//                   `append=NAME` adds to such a file, and `replacing=N` first takes its last N lines away.
//   sql             Statements. Like a list of steps, they follow those in a `<!-- given` comment just above.
//   sh              Commands, which must exit with 0. Those in CANNOT_RUN only have their options checked.
//   console         `$ hivesim ...`, and what it prints, where `...` stands for any text. `--update` refreshes it.
//   text shell[=N]  Input for `hivesim shell [N]`. A page's blocks are one session, which must save and replay.
//
// Any block may instead say `from=FILE`, of which it is an excerpt, `run-by=TEST`, or `not-run="why"`.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parse, stringify } from "yaml";
import { defineCommands } from "../../src/cli/main.js";
import { run } from "../../src/index.js";
import { blocksOf, read } from "./pages.js";

const BIN = resolve("bin/hivesim.js");
const HIVESIM = /^(?:npx hivesim|hivesim|node bin\/hivesim\.js)(?= )/;

const CANNOT_RUN = {
  "installs, builds or tests": /^(npm|npx(?! hivesim)|pip|git|cd|\.ci\/run)\b/,
  "runs until it is stopped": /\bhivesim(\.js)? (serve|ui(?! --out))\b/,
  "searches for long": /\bhivesim(\.js)? (fuzz|sweep)\b/,
  "needs a real cluster": /jdbc:hive2:/,
};

/** Gives what is wrong, as `line: message`, and the page with the output that its commands really print. */
export async function runExamples(page) {
  const folder = fs.mkdtempSync(join(tmpdir(), "hivesim-"));
  const blocks = blocksOf(page);
  const problems = [];
  const edits = [];
  try {
    for (const name of ["scenarios", "examples"]) {
      if (blocks.some(({ text }) => text.includes(` ${name}`)))
        fs.cpSync(name, join(folder, name), { recursive: true });
    }
    for (const block of blocks) {
      try {
        const text = await runBlock(block, blocks, folder);
        if (text !== undefined) edits.unshift((edited) => block.replaceIn(edited, text));
      } catch (error) {
        problems.push(`${block.line}: ${error.message}`);
      }
    }
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
  return { problems, refreshed: edits.reduce((edited, edit) => edit(edited), page) };
}

async function runBlock(block, blocks, folder) {
  const { language, marks, text } = block;
  if (marks.file) return fs.writeFileSync(join(folder, marks.file), text);
  if (marks.append) return append(join(folder, marks.append), text, Number(marks.replacing ?? 0));
  if (marks.from) return demand(unindented(read(marks.from)).includes(unindented(text)), `It is not in ${marks.from}.`);
  if (marks["run-by"]) return demand(read(marks["run-by"]).includes("blocksOf("), "That test runs no blocks.");
  if (marks["not-run"]) {
    for (const line of text.split("\n")) checkOptions(line.replace(/^\$ /, ""));
  } else if (language === "yaml" || language === "sql") await runScenario(block, folder);
  else if (language === "sh") runCommands(text, folder);
  else if (language === "console") return runTranscript(text, folder);
  else if ("shell" in marks) {
    const session = blocks.filter((other) => other.marks.shell === marks.shell);
    if (block === session[0]) runShell(session, folder);
  } else throw new Error("Nothing runs this block. See the top of test/manual/examples.ts.");
}

function append(path, text, replacedLines) {
  const lines = read(path).split(/(?<=\n)/);
  fs.writeFileSync(path, lines.slice(0, lines.length - replacedLines).join("") + text);
}

async function runScenario({ language, text, given = "" }, folder) {
  const yaml = language === "sql" ? stringify([{ sql: text }]) : text;
  const path = join(folder, "example.yaml");
  fs.writeFileSync(path, Array.isArray(parse(yaml)) ? `steps:\n${given}${yaml}` : yaml);
  const report = await run(path);
  demand(report.passed, report.text);
}

function runCommands(text, folder) {
  for (const line of text.replaceAll("\\\n", " ").split("\n")) {
    if (/^\s*(#|$)/.test(line)) continue;
    if (Object.values(CANNOT_RUN).some((kind) => kind.test(line))) checkOptions(line);
    else {
      const { status, stdout } = execute(line, folder);
      demand(status === 0, `"${line}" exits with ${status}:\n${stdout}`);
    }
  }
}

function runTranscript(text, folder) {
  demand(text.startsWith("$ "), 'A console block starts with "$ ".');
  return text.replace(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm, (whole, line, shown) => {
    const { stdout } = execute(line, folder);
    const parts = shown.split(/^ *\.\.\.\n|\.\.\./m).map((part) => part.replace(/\W/g, "\\$&"));
    return new RegExp(`^${parts.join(".*")}$`, "s").test(stdout) ? whole : `$ ${line}\n${stdout}`;
  });
}

function runShell(session, folder) {
  const input = `${session.map(({ text }) => text).join("")}!save all --force`;
  const { status, stdout } = execute(`hivesim shell ${session[0].marks.shell}`, folder, input);
  demand(status === 0 && stdout.includes('all.yaml, which passes "hivesim run"'), stdout);
}

function checkOptions(line) {
  if (!HIVESIM.test(line)) return;
  const [, name, ...words] = line
    .replace(HIVESIM, "")
    .replace(/ [#|].*/, "")
    .split(/ +/);
  const command = defineCommands().commands.find((command) => command.name() === name);
  demand(command, `There is no command "${name}".`);
  const options = command.createHelp().visibleOptions(command);
  for (const flag of words.flatMap((word) => /^--[\w-]+/.exec(word) ?? [])) {
    demand(
      options.some(({ long }) => long === flag),
      `"${name}" has no option ${flag}.`,
    );
  }
}

/** Standard error is mixed into `stdout`, as on a terminal. */
function execute(line, cwd, input = "") {
  demand(HIVESIM.test(line), `Only hivesim's own commands are run, and not "${line}".`);
  const env = { PATH: process.env.PATH, HOME: cwd, NODE: process.execPath, BIN };
  const script = `exec 2>&1; ${line.replace(HIVESIM, '"$NODE" "$BIN"')}`;
  return spawnSync("sh", ["-c", script], { cwd, env, input, encoding: "utf8", timeout: 50_000, maxBuffer: 2 ** 26 });
}

function unindented(text) {
  return text.replace(/^ +/gm, "");
}

function demand(holds, message) {
  if (!holds) throw new Error(message);
}
