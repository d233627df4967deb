// The shell on a file or a pipe.

import { SCENARIO_LIMITS } from "../../scenario/format/limits.js";
import { FileError } from "../disk/file-error.js";
import { decodeStream } from "../disk/text-encoding.js";
import { EXIT } from "../terminal/exit-status.js";
import { print, printable } from "../terminal/terminal.js";
import { showError } from "./display/outcome.js";
import type { Shell } from "./shell.js";

const TOO_LONG = `It has a line or statement of more than ${SCENARIO_LIMITS.size} characters.`;

/** Echoes each line after its prompt, as Beeline does, so that the output reads as a transcript. Gives the status. */
export async function readFromPipe(shell: Shell): Promise<number> {
  let statementSize = 0;
  try {
    for await (const line of linesOf(process.stdin)) {
      if (line.trim() !== "") print([shell.prompt + printable(line.replaceAll("\t", " "))]);
      shell.enter(line);
      if (shell.hasQuit || !process.stdout.writable) return shell.status;
      statementSize = shell.isInStatement ? statementSize + line.length + 1 : 0;
      if (statementSize > SCENARIO_LIMITS.size) throw new FileError(TOO_LONG);
    }
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    print(showError(`Cannot read the input: ${error.message} The rest of it has not run.`), process.stderr);
    return Math.max(shell.status, EXIT.invalid);
  }
  shell.endInput();
  return shell.status;
}

async function* linesOf(input: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let line = "";
  let endedInCr = false;
  for await (const text of decodeStream(input)) {
    const [first = "", ...others] = (endedInCr ? text.replace(/^\n/, "") : text).split(/\r\n?|\n/);
    endedInCr = text.endsWith("\r");
    line += first;
    if (line.length > SCENARIO_LIMITS.size) throw new FileError(TOO_LONG);
    for (const next of others) {
      yield withoutMark(line);
      line = next;
    }
  }
  if (line !== "") yield withoutMark(line);
}

/** Any line may start with a byte order mark, since `cat a.sql b.sql` passes on the mark of each file. */
function withoutMark(line: string): string {
  return line.replace(/^\ufeff/, "");
}
