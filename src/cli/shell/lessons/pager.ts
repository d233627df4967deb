// Holds a lesson back at each question, and whenever text would scroll away unread.

import { emitKeypressEvents, type Key } from "node:readline";
import { sum } from "../../../collections/sum.js";
import { print, style, widthOf } from "../../terminal/terminal.js";
import type { Passage } from "./play.js";

export class Pager {
  /** Screen rows since the last pause. */
  private unreadRows = 0;

  /** False if the reader wants to leave. */
  async show({ lines, asks }: Passage): Promise<boolean> {
    const { columns, rows } = process.stdout;
    const height = sum(lines, (line) => Math.max(1, Math.ceil(widthOf(line) / (columns || 80))));
    const overflows = this.unreadRows > 0 && this.unreadRows + height >= (rows || 24);
    if (overflows && !(await this.pause("Enter goes on, and q leaves."))) return false;
    print(lines);
    this.unreadRows += height;
    return !asks || this.pause("Make a guess, then press Enter. q leaves.");
  }

  private async pause(hint: string): Promise<boolean> {
    this.unreadRows = 0;
    const { stdin, stdout } = process;
    emitKeypressEvents(stdin);
    stdin.setRawMode(true).resume();
    stdout.write(style.dim(`  [${hint}]`));
    const goesOn = await new Promise<boolean>((resolve) => {
      const hear = (_: string, { name = "", ctrl }: Key): void => {
        const leaves = name === "q" || (ctrl === true && (name === "c" || name === "d"));
        // A presenter's remote control sends the right arrow or Page Down.
        if (!leaves && !["return", "enter", "space", "right", "pagedown"].includes(name)) return;
        stdin.off("keypress", hear);
        resolve(!leaves);
      };
      stdin.on("keypress", hear);
    });
    stdin.setRawMode(false).pause();
    stdout.write(`\r${" ".repeat(hint.length + 4)}\r`);
    return goesOn;
  }
}
