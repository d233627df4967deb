import { printable, style } from "./terminal.js";

/** A command that a POSIX shell splits into exactly these words. */
export function commandLine(words: readonly string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}

/** Tells how to run a scenario file that a command has written. */
export function replayLine(file: string): string {
  return style.cyan(printable(`Replay: ${commandLine(["hivesim", "run", "--trace", file])}`));
}
