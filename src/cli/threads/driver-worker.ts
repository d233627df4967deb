// The task of a worker thread of `hivesim sweep --driver`. It is bundled as dist/driver-worker.js.
import { type CaseTask, type PlayedCase, playCase } from "../../driver-sweep/play-case.js";
import { type RunProgram, runProgram } from "../../driver-sweep/program.js";
import { loadEngine } from "../../host/load-engine.js";
import { type Interruptible, isInterrupted } from "./interruption.js";

interface PlayTask extends Interruptible {
  readonly task: CaseTask;
  /** Where a case may make its state folder. */
  readonly folder: string;
}

const POLL_MS = 50;

await loadEngine();

/** Gives undefined if the user has interrupted the sweep. */
export async function play(message: PlayTask): Promise<PlayedCase | undefined> {
  if (isInterrupted(message)) return undefined;
  const interruption = new AbortController();
  const timer = setInterval(() => isInterrupted(message) && interruption.abort(), POLL_MS);
  try {
    const run: RunProgram = (program, variables) => runProgram(program, variables, interruption.signal);
    const played = await playCase(message.task, message.folder, run);
    return interruption.signal.aborted ? undefined : played;
  } finally {
    clearInterval(timer);
  }
}
