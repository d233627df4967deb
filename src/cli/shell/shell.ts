// Takes lines, runs them, and prints what happens. It is the same on a terminal and in a pipe.

import { homedir } from "node:os";
import { extname, resolve } from "node:path";
import { plural } from "../../collections/plural.js";
import { stackOf } from "../../emulator/values/errors.js";
import type { DataMap } from "../../scenario/format/data.js";
import { Mistake, unknown } from "../../scenario/format/problem.js";
import { isUnplaced, withPaths } from "../../scenario/write/step-data.js";
import { formatDuration } from "../../sim/duration.js";
import { runFile } from "../scenario-files/run-file.js";
import { EXIT } from "../terminal/exit-status.js";
import { print, printable, printableLines, style, wrap } from "../terminal/terminal.js";
import { complete } from "./complete.js";
import { paintCluster } from "./display/cluster-colours.js";
import { Commentary } from "./display/commentary.js";
import { showError, showFailure, showResult, showViolation } from "./display/outcome.js";
import { spellStep } from "./display/step.js";
import { COMMAND_NAMES, COMMANDS, help } from "./help.js";
import { StatementBuffer } from "./input.js";
import { Interrupted } from "./interrupt.js";
import { saveRun } from "./save.js";
import { parseInput, parseWords, splitCommand } from "./syntax.js";
import type { Played, UndoableRun } from "./undoable-run.js";

const ALIASES = new Map(Object.entries({ q: "quit", exit: "quit", "?": "help", go: "connect", on: "connect" }));
/** The only HiveQL that starts with the name of a command. */
const LOOKALIKES = /^(start|kill)\s*($|transaction\b|query\b)/i;

export class Shell {
  /** The highest exit status that any input has earned so far. */
  status: number = EXIT.ok;
  hasQuit = false;
  hasUnsavedSteps = false;
  /** Called often while a step runs. It may throw Interrupted. */
  checkInterrupt: () => void = () => {};

  private readonly buffer = new StatementBuffer();
  private readonly clusters: readonly string[];
  private cluster: string;
  private tracesAll = false;

  constructor(private readonly run: UndoableRun) {
    this.clusters = run.setup.clusters.map(({ name }) => name);
    this.cluster = this.clusters[0] ?? "";
  }

  get isInStatement(): boolean {
    return !this.buffer.isEmpty;
  }

  get prompt(): string {
    const { elapsedMs } = this.run;
    const label = `${this.cluster}${elapsedMs > 0 ? ` +${formatDuration(elapsedMs)}` : ""}`;
    return paintCluster(this.cluster, this.clusters, `${this.isInStatement ? ".".repeat(label.length) : label}> `);
  }

  complete(line: string): [string[], string] {
    const { run, isInStatement } = this;
    return complete(line, { run, cluster: run.world.cluster(this.cluster), isContinued: isInStatement });
  }

  /** Never throws. */
  enter(line: string): void {
    const text = line.trim().replace(/^(help|quit|exit|\?)\s*;?$/i, this.isInStatement ? "$&" : "!$1");
    const firstWord = /^!?([\w?-]*)/.exec(text)?.[1]?.toLowerCase() ?? "";
    const isCommand = COMMAND_NAMES.includes(firstWord) || ALIASES.has(firstWord);
    if (this.isInStatement && text.startsWith("!") && isCommand && !this.buffer.isInQuotes) {
      this.dropStatement();
      this.complain(showError('The statement above did not end in ";", so it has not run.'), EXIT.invalid);
    }
    if (!this.isInStatement && text.startsWith("!")) this.runInput(text);
    else if (!this.isInStatement && isCommand && !LOOKALIKES.test(text) && !/^\S+=/.test(text)) {
      this.complain(showError(`A command starts with "!", as in !${text}`), EXIT.invalid);
    } else for (const statement of this.buffer.add(line)) this.runInput(statement, false);
  }

  /** At the end of a script, the last statement needs no ";". */
  endInput(): void {
    for (const statement of this.buffer.take()) this.runInput(statement, false);
  }

  dropStatement(): void {
    this.buffer.take();
  }

  /** Runs one command or statement, and prints whatever it throws. */
  private runInput(text: string, mayBeCommand = true): void {
    try {
      const { name, rest } = splitCommand(text);
      const meant = ALIASES.get(name) ?? name;
      if (!mayBeCommand && text.startsWith("!")) throw new Mistake("A command needs a line of its own.");
      if (Object.hasOwn(COMMANDS, meant)) this.runCommand(meant as keyof typeof COMMANDS, parseWords(rest));
      else if (COMMAND_NAMES.includes(name)) this.play(parseInput(text));
      else throw new Mistake(`${unknown("command", name, COMMAND_NAMES)} !help lists them all.`);
    } catch (error) {
      if (error instanceof Mistake) this.complain(showError(error.message), EXIT.invalid);
      else if (error instanceof Interrupted) this.say("Interrupted. The step was taken back.");
      else {
        const stack = printableLines(stackOf(error));
        this.complain([...showError("This is a bug in hivesim. The steps before it are safe."), ...stack], EXIT.bug);
      }
    }
  }

  private runCommand(name: keyof typeof COMMANDS, words: readonly string[]): void {
    const misuse = new Mistake(`Write it as ${COMMANDS[name][0]}`);
    const [word, ...others] = name === "save" ? words.filter((each) => each !== "--force") : words;
    if (others.length > 0) throw misuse;
    switch (name) {
      case "connect":
        if (word === undefined) throw new Mistake(`Name a cluster: ${this.clusters.join(", ")}.`);
        if (!this.clusters.includes(word)) throw new Mistake(unknown("cluster", word, this.clusters));
        this.cluster = word;
        return;
      case "steps":
        if (this.run.steps.length === 0) this.say("There are no steps yet.");
        print(this.run.steps.map((step, index) => `${String(index + 1).padStart(3)}  ${summary(step)}`));
        return;
      case "undo":
        if (!/^[1-9]\d*$/.test(word ?? "1")) throw misuse;
        this.undo(Number(word ?? 1));
        return;
      case "save":
        if (!word || word.startsWith("-")) throw misuse;
        this.save(atHome(extname(word) === "" ? `${word}.yaml` : word), words.includes("--force"));
        return;
      case "trace":
        if (word !== undefined && word !== "on" && word !== "off") throw misuse;
        this.tracesAll = word === undefined ? !this.tracesAll : word === "on";
        this.say(this.tracesAll ? "Every event is shown." : "Only the main events are shown.");
        return;
      case "help":
        print(help(word));
        return;
      case "quit":
        this.hasQuit = true;
    }
  }

  private play(typed: DataMap): void {
    const step = withPaths(typed, (path) => resolve(atHome(path)));
    if (this.cluster !== this.clusters[0] && isUnplaced(step)) step.on = this.cluster;
    // A dump's row is saved as a variable, so that nobody has to copy the dump's folder by hand.
    // Hive 4's load needs no folder, and its dump may give no row.
    const needsFolder =
      this.run.world.clusters.get(String(step.on ?? this.cluster))?.profile.replProtocol === "by-path";
    if (needsFolder && /^repl\s+dump\b/i.test(String(step.sql)) && !("as" in step) && !("error" in step))
      step.save ??= "dump";
    const commentary = new Commentary(this.tracesAll);
    const played = this.run.play(step, (event) => {
      this.checkInterrupt();
      commentary.hear(event);
    });
    if (played.fate === "kept") {
      this.hasUnsavedSteps = true;
      print(commentary.lines());
      print(showResult(played.outcome.result));
    }
    this.report(step, played);
  }

  private report(step: DataMap, { outcome, violations, fate }: Played): void {
    const { failures, error, result } = outcome;
    const isMisuse = failures.some(({ kind }) => kind === "mistake");
    if (failures.length > 0) this.complain(failures.flatMap(showFailure), isMisuse ? EXIT.invalid : EXIT.failed);
    else if (error) this.say(`Failed as expected: ${error.message}`);
    if (fate === "taken back" && (!isMisuse || result || "steps" in step)) this.say("The step was taken back.");
    if (fate !== "kept") return;

    const announced = this.run.steps.slice(0, -1).flatMap(({ breaks }) => breaks ?? []);
    const tolerated = [...announced, ...[step.breaks ?? []].flat()];
    print(violations.flatMap(showViolation));
    if (violations.some(({ invariant }) => !tolerated.includes(invariant))) this.complain([], EXIT.failed);
    if (error || failures.length > 0) return;
    if ("as" in step) this.say(`In the background. "!continue ${step.as}" runs it to its end.`);
    else if ("save" in step) {
      const saved = new Set(this.run.variables.filter((name) => name.startsWith(`${step.save}.`)));
      this.say(`Kept as ${[...saved].map((name) => `\${${name}}`).join(", ")}`);
    } else if (!result?.columns.length && violations.length === 0) this.say("OK");
  }

  private undo(count: number): void {
    const undone = this.run.undo(count);
    if (undone.length === 0) throw new Mistake("There is nothing to undo.");
    this.hasUnsavedSteps = this.run.steps.length > 0;
    print(undone.reverse().map((step) => style.dim(`Took back: ${summary(step)}`)));
  }

  private save(path: string, overwrites: boolean): void {
    if (this.run.steps.length === 0) throw new Mistake("There are no steps to save yet.");
    saveRun(this.run, path, overwrites);
    this.hasUnsavedSteps = false;
    const { status, run: replay, problems } = runFile({ path });
    const reason = (replay?.failures[0] ?? problems[0])?.message ?? "hivesim has a bug.";
    if (status !== "passed") this.complain(showError(`Saved ${path}, but it does not pass: ${reason}`), EXIT.failed);
    else this.say(`Saved ${plural(this.run.steps.length, "step")} as ${path}, which passes "hivesim run".`);
  }

  private say(text: string): void {
    print(wrap(text).map((line) => style.dim(line)));
  }

  private complain(lines: readonly string[], status: number): void {
    print(lines, process.stderr);
    this.status = Math.max(this.status, status);
  }
}

function summary(step: DataMap): string {
  const text = spellStep(step)
    .join(" ")
    .replace(/\s*\n\s*/g, " ");
  return printable(`${text}${"on" in step ? `  (on ${step.on})` : ""}${"error" in step ? "  (failed)" : ""}`);
}

function atHome(path: string): string {
  return path.startsWith("~/") ? homedir() + path.slice(1) : path;
}
