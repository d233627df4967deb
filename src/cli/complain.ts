import { EXIT } from "./exit.js";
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
