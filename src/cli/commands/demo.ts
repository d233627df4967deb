import { createInterface } from "node:readline";
import { loadEngine } from "../../host/load-engine.js";
import { Mistake } from "../../scenario/format/problem.js";
import { showError } from "../shell/display/outcome.js";
import { listLessons, type Opened, openScenario } from "../shell/lessons/catalog.js";
import { Pager } from "../shell/lessons/pager.js";
import { playLesson } from "../shell/lessons/play.js";
import { EXIT } from "../terminal/exit-status.js";
import { alignColumns, print, style } from "../terminal/terminal.js";

export async function demo(wanted: string | undefined): Promise<number> {
  const isInteractive = process.stdin.isTTY && process.stdout.isTTY;
  if (wanted !== undefined) {
    const opened = open(wanted);
    return opened ? play(opened, isInteractive) : EXIT.invalid;
  }
  print(alignColumns(listLessons().map(({ number, slug, title }) => [String(number).padStart(2), slug, title])));
  if (!isInteractive) return EXIT.ok;
  const opened = await choose();
  return opened ? play(opened, isInteractive) : EXIT.ok;
}

function open(wanted: string): Opened | undefined {
  try {
    return openScenario(wanted);
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    print(showError(error.message), process.stderr);
    return undefined;
  }
}

async function choose(): Promise<Opened | undefined> {
  const prompt = "Which lesson? Enter starts with the first, and q leaves: ";
  const reader = createInterface({ input: process.stdin, output: process.stdout, prompt });
  print([""]);
  reader.prompt();
  try {
    for await (const line of reader) {
      if (line.trim() === "q") return undefined;
      const opened = open(line.trim() || "1");
      if (opened) return opened;
      reader.prompt();
    }
    return undefined;
  } finally {
    reader.close();
    print([""]);
  }
}

async function play(opened: Opened, isInteractive: boolean): Promise<number> {
  await loadEngine();
  const pager = isInteractive ? new Pager() : undefined;
  const passages = playLesson(opened);
  let next = passages.next();
  for (; !next.done; next = passages.next()) {
    if (!pager) print(next.value.lines);
    else if (!(await pager.show(next.value))) {
      passages.return(true);
      return EXIT.ok;
    }
  }
  if (!next.value) return EXIT.failed;
  const { lesson } = opened;
  if (!lesson) return EXIT.ok;
  const following = listLessons().find(({ number }) => number === lesson.number + 1);
  const hints = [["Explore from here:", `hivesim shell ${lesson.number}`]];
  if (following) hints.push(["Next lesson:", `hivesim demo ${following.number}`, `(${following.title})`]);
  print(["", ...alignColumns(hints).map((line) => style.dim(line))]);
  return EXIT.ok;
}
