// Picks the process that runs next: the oldest that can. Held and sleeping processes cost the others nothing.
import { type Order, putSorted, removeSorted } from "../collections/sorted-list.js";
import type { Process } from "./process.js";

/** The next to leave a list is last in it, where removal moves no other. */
const YOUNGEST_FIRST: Order<Process> = (a, b) => b.id - a.id;
const LATEST_FIRST: Order<Process> = (a, b) => b.wakeAtMs - a.wakeAtMs || a.id - b.id;

export class RunQueue {
  /** Those that are ready, have slept enough, or wait for a condition. */
  private readonly awake: Process[] = [];
  private readonly asleep: Process[] = [];

  get nextWakeMs(): number {
    return this.asleep.at(-1)?.wakeAtMs ?? Number.POSITIVE_INFINITY;
  }

  add(process: Process): void {
    putSorted(this.awake, process, YOUNGEST_FIRST);
  }

  /** The process's `wakeAtMs` must stay as it is until the process has been removed. */
  sleep(process: Process, nowMs: number): void {
    putSorted(this.asleep, process, LATEST_FIRST);
    this.wake(nowMs);
  }

  wake(nowMs: number): void {
    while (this.nextWakeMs <= nowMs) this.add(this.asleep.pop() as Process);
  }

  remove(process: Process): void {
    removeSorted(this.awake, process, YOUNGEST_FIRST);
    removeSorted(this.asleep, process, LATEST_FIRST);
  }

  next(): Process | undefined {
    return this.awake.findLast(({ state, until }) => state === "ready" || (state === "waiting" && (until?.() ?? true)));
  }
}
