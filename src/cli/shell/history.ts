// What the arrow keys bring back. A statement of several lines comes back as one.
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { FileError } from "../disk/file-error.js";
import { appendToLog, trimLog } from "../disk/outputs.js";
import { printableInFull } from "../terminal/terminal.js";

export const HISTORY_SIZE = 1000;

export class InputHistory {
  /** Newest first. Readline holds this very list. */
  readonly entries: string[] = [];
  private lines: string[] = [];

  constructor(private readonly path: string = join(homedir(), ".hivesim_history")) {
    atBestEffort(() => {
      const all = readFileSync(path, "utf8").split("\n").filter(Boolean);
      const recent = all.slice(-HISTORY_SIZE);
      this.entries.push(...recent.map(printableInFull).reverse());
      if (all.length > 2 * HISTORY_SIZE) trimLog(path, recent);
    });
  }

  add(line: string): void {
    if (line.trim() !== "") this.lines.push(line.trim());
  }

  /** Ends the command or statement that the added lines make up. */
  end(): void {
    // Joined into one line, a `--` comment would swallow the rest of the statement.
    const hasComment = this.lines.slice(0, -1).some((line) => line.includes("--"));
    for (const entry of hasComment ? this.lines : [this.lines.join(" ")]) {
      if (entry === "" || entry === this.entries[0]) continue;
      this.entries.unshift(entry);
      atBestEffort(() => appendToLog(this.path, entry));
    }
    this.entries.splice(HISTORY_SIZE);
    this.lines = [];
  }
}

/** Ignores file errors: with a missing or read-only home folder, the shell still works and only keeps no history. */
function atBestEffort(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof FileError) && (error as NodeJS.ErrnoException).code === undefined) throw error;
  }
}
