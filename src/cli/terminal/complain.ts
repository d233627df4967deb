import { FileError } from "../disk/file-error.js";
import { EXIT } from "./exit-status.js";
import { printable } from "./terminal.js";

/** One line on standard error. */
export function warn(message: string): void {
  process.stderr.write(`hivesim: ${printable(message)}\n`);
}

/** Tells why a command cannot do as it was asked, and gives the exit status for that. */
export function complain(message: string): number {
  warn(message);
  return EXIT.invalid;
}

/** Complains of a FileError, after `what` could not be done. Any other error is a bug, and is thrown on. */
export function complainOfFile(what: string, error: unknown): number {
  if (!(error instanceof FileError)) throw error;
  return complain(`${what}: ${error.message}`);
}
