// What happened during one step, cut down to the lines that teach.

import { plural } from "../../../collections/plural.js";
import { baseName } from "../../../emulator/hdfs/paths.js";
import { isNoise, narrate } from "../../../scenario/narration/narrate.js";
import { formatDuration } from "../../../sim/duration.js";
import type { TraceEvent } from "../../../sim/trace.js";
import { diff } from "../../reporters/details.js";
import { style, wrapAfter } from "../../terminal/terminal.js";

/** The lines wait in memory until the step ends. */
const MAX_TRACED_EVENTS = 20_000;
const MAX_EVENTS = 30;

/** These events are shown with the step itself. */
const SHOWN_ELSEWHERE: readonly string[] = ["step", "result", "violation"];
const ALARMING: readonly string[] = ["fault", "killed", "attempt-failed"];
const NOTABLE: readonly string[] = ["held", "waiting", "expired", "difference", "dump-skipped", "load-skipped"];
const UNSURPRISING: readonly unknown[] = ["rollback", "replay"];
const ROUTINE: readonly string[] = ["run-ended", "promoted"];

const NOTHING_LOADED = { replayed: 0, skipped: 0, copied: 0, fromCm: 0 };

export class Commentary {
  private readonly told: string[] = [];
  private count = 0;
  private previous = "";
  private hasJustCrashed = false;
  /** The step's own event. */
  private step: (TraceEvent & { type: "step" }) | undefined;
  /** A load's events and files are summed up in one line. */
  private load: (typeof NOTHING_LOADED & { last?: TraceEvent }) | undefined;
  /** Scheduled runs that succeed in a row are summed up in one line too. */
  private readonly runs: TraceEvent[] = [];

  constructor(private readonly tellsAll = false) {}

  private get maxEvents(): number {
    return this.tellsAll ? MAX_TRACED_EVENTS : MAX_EVENTS;
  }

  hear(event: TraceEvent): void {
    if (event.type === "step") this.step ??= event;
    if (SHOWN_ELSEWHERE.includes(event.type)) return;
    if (this.tellsAll) {
      if (!isNoise(event)) this.say(event, narrate(event));
    } else if (this.step?.action === "advance" && isRoutineRun(event)) {
      if (event.type === "run-ended") this.runs.push(event);
    } else if (event.type === "event-replayed" || event.type === "file-copied") {
      this.load ??= { ...NOTHING_LOADED };
      this.load.last = event;
      if (event.type === "event-replayed") this.load[event.skipped ? "skipped" : "replayed"]++;
      else this.load.copied++;
      if (event.type === "file-copied" && event.fromCm) this.load.fromCm++;
    } else if (event.type === "load-finished") {
      const work = this.takeLoad();
      this.sumUp();
      this.say(event, `finishes the ${event.kind} load${work && ` (${work})`}`);
    } else {
      const text = this.wordsFor(event);
      if (text === undefined) return;
      this.sumUp();
      this.say(event, text);
    }
  }

  lines(): string[] {
    this.sumUp();
    const untold = this.count - this.maxEvents;
    return untold > 0 ? [...this.told, style.dim(`  · and ${untold} more`)] : this.told;
  }

  private wordsFor(event: TraceEvent): string | undefined {
    const action = this.step?.action;
    switch (event.type) {
      case "txn":
        return event.state === "aborted" && !UNSURPRISING.includes(event.cause) ? narrate(event) : undefined;
      case "killed":
        return this.hasJustCrashed ? undefined : narrate(event);
      case "written":
        return action === "repeat" ? undefined : `writes ${baseName(event.path)}`;
      case "compacted":
        return `compacts ${event.table} into ${baseName(event.path)}`;
      case "cleaned":
        return `cleans ${plural(event.names.length, "old folder")} out of ${event.table}`;
      case "compaction":
        return event.state === "failed" ? narrate(event) : undefined;
      case "dump-finished":
        // Any other dump is told by its step's result, or by the load that follows it.
        return action === "advance" && event.kind === "bootstrap" ? narrate(event) : undefined;
      case "statement-failed":
        // A foreground step's failure is shown with its outcome. A failure in the background would pass unseen.
        return this.step?.as !== undefined || action === "advance" ? narrate(event) : undefined;
      default:
        return [...ALARMING, ...NOTABLE, ...ROUTINE].includes(event.type) ? narrate(event) : undefined;
    }
  }

  private sumUp(): void {
    const runs = this.runs.splice(0);
    const lastRun = runs.at(-1);
    if (lastRun)
      this.say(lastRun, runs.length === 1 ? narrate(lastRun) : `${runs.length} scheduled runs have succeeded`);
    const last = this.load?.last;
    if (last) this.say(last, this.takeLoad());
  }

  private takeLoad(): string {
    const { replayed, skipped, copied, fromCm } = this.load ?? NOTHING_LOADED;
    this.load = undefined;
    const parts = [
      skipped && `skips ${plural(skipped, "event")} that it has already`,
      replayed && `replays ${plural(replayed, "event")}`,
      copied && `copies ${plural(copied, "file")}`,
      fromCm && `${fromCm} of them from the change management root`,
    ];
    return parts.filter(Boolean).join(", ");
  }

  private say(event: TraceEvent, text: string): void {
    const time = event.atMs === this.step?.atMs ? "" : `at ${formatDuration(event.atMs)}`;
    const origin = [event.cluster, time].filter(Boolean).join(" ");
    const sentence = origin ? `${origin}: ${text}` : text;
    if (sentence === this.previous) return;
    this.previous = sentence;
    this.hasJustCrashed = event.type === "fault" && event.kind === "crash";
    if (++this.count > this.maxEvents) return;
    let paint = style.dim;
    if (ALARMING.includes(event.type) || event.type === "statement-failed") paint = style.red;
    else if (NOTABLE.includes(event.type) || (event.type === "txn" && event.state === "aborted")) paint = style.yellow;
    this.told.push(...wrapAfter("  · ", sentence).map((line) => paint(line)));
    if (event.type === "difference" && event.rows) this.told.push(...diff(event.rows, style));
  }
}

function isRoutineRun(event: TraceEvent): boolean {
  if (event.type === "run-ended") return event.state === "succeeded";
  if (event.type === "load-finished") return event.kind === "incremental";
  return event.type === "event-replayed" || event.type === "file-copied";
}
