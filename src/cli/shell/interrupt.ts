// A step never yields to the event loop, so Ctrl-C has to be looked for while it runs.
import { constants, openSync, readSync } from "node:fs";

const POLL_MS = 200;
const CTRL_C = 3;

export class Interrupted extends Error {
  override readonly name = "Interrupted";
}

export class InterruptWatch {
  private readonly terminal = openTerminal();
  private readonly typedAhead: Buffer[] = [];
  private nextPollMs = 0;
  private isInterrupted = false;

  /** Runs work that calls `check`. The keys other than Ctrl-C that were typed meanwhile go back to standard input. */
  during(work: () => void): void {
    this.nextPollMs = performance.now() + POLL_MS;
    this.isInterrupted = false;
    work();
    const keys = Buffer.concat(this.typedAhead.splice(0));
    if (keys.length > 0 && !this.isInterrupted) process.nextTick(() => process.stdin.unshift(keys));
  }

  /** After Ctrl-C, every call throws, because the engine may catch the first error while it unwinds. */
  readonly check = (): void => {
    if (!this.isInterrupted && performance.now() >= this.nextPollMs) this.poll();
    if (this.isInterrupted) throw new Interrupted();
  };

  private poll(): void {
    this.nextPollMs = performance.now() + POLL_MS;
    if (this.terminal === undefined) return;
    try {
      const buffer = Buffer.alloc(4096);
      const keys = buffer.subarray(0, readSync(this.terminal, buffer));
      this.typedAhead.push(keys);
      this.isInterrupted = keys.includes(CTRL_C);
    } catch {
      // Nothing was typed.
    }
  }
}

function openTerminal(): number | undefined {
  try {
    return openSync("/dev/tty", constants.O_RDONLY | constants.O_NONBLOCK);
  } catch {
    return undefined;
  }
}
