// The shell on a terminal.

import { createInterface } from "node:readline";
import { print, style } from "../terminal/terminal.js";
import { HISTORY_SIZE, InputHistory } from "./history.js";
import { InterruptWatch } from "./interrupt.js";
import type { Shell } from "./shell.js";

export async function readFromTerminal(shell: Shell): Promise<void> {
  const history = new InputHistory();
  const watch = new InterruptWatch();
  shell.checkInterrupt = watch.check;
  let lineCount = await readUntilClosed(shell, history, watch);
  // With unsaved steps the shell asks again, so that a stray Ctrl-D does not lose them.
  while (lineCount > 0 && !shell.hasQuit && shell.hasUnsavedSteps && process.stdin.readable) {
    print([style.yellow('Your steps are not saved. "!save FILE" keeps them, and Ctrl-D again leaves.')]);
    lineCount = await readUntilClosed(shell, history, watch);
  }
}

/** Gives the number of lines that were entered. */
function readUntilClosed(shell: Shell, history: InputHistory, watch: InterruptWatch): Promise<number> {
  const reader = createInterface({
    input: process.stdin,
    output: process.stdout,
    history: history.entries,
    historySize: HISTORY_SIZE,
    completer: (line: string) => shell.complete(line),
  });
  let lineCount = 0;
  let entries = [...history.entries];
  const prompt = (): void => {
    if (!shell.isInStatement) history.end();
    entries = [...history.entries];
    reader.setPrompt(shell.prompt);
    reader.prompt();
  };
  // Readline adds single lines, and InputHistory adds whole statements.
  reader.on("history", (list) => list.splice(0, list.length, ...entries));
  reader.on("line", (line) => {
    if (shell.hasQuit) return;
    lineCount++;
    if (line.trimStart().startsWith("!")) history.end();
    history.add(line);
    watch.during(() => shell.enter(line));
    if (shell.hasQuit) reader.close();
    else prompt();
  });
  reader.on("SIGINT", () => {
    const isIdle = reader.line === "" && !shell.isInStatement;
    reader.write(null, { ctrl: true, name: "e" });
    print(["^C", ...(isIdle ? [style.dim("To leave, type !quit or press Ctrl-D.")] : [])]);
    // A wrapped line has moved the cursor down, and readline would climb as far to redraw it.
    process.stdout.write("\n".repeat(reader.getCursorPos().rows));
    reader.write(null, { ctrl: true, name: "u" });
    shell.dropStatement();
    prompt();
  });
  prompt();
  return new Promise((resolve) => {
    reader.on("close", () => {
      if (!shell.hasQuit) print([""]);
      shell.dropStatement();
      resolve(lineCount);
    });
  });
}
