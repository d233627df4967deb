// `run --live`: from the options to a way of running each file on real servers.

import { parseEndpoints } from "../../live/address.js";
import { LiveError } from "../../live/errors.js";
import { runLive } from "../../live/run-live.js";
import { fieldsOfError, openFile, type RunFile } from "./run-file.js";

export interface LiveFlags {
  readonly live?: readonly string[];
  readonly keep?: boolean;
  /** In seconds. */
  readonly timeout?: number;
}

/** Gives what is wrong with the endpoints instead, if anything is. */
export function liveFileRunner({ live = [], keep, timeout }: LiveFlags, signal: AbortSignal): RunFile | string {
  let addresses: ReturnType<typeof parseEndpoints>;
  try {
    addresses = parseEndpoints(live, process.env);
  } catch (error) {
    if (error instanceof LiveError) return error.message;
    throw error;
  }
  const liveOptions = { keeps: keep, timeoutMs: timeout && timeout * 1000, signal };
  return async (file, options) => {
    const { report, opened } = openFile(file, options);
    const blank = { ...report, servers: new Map() };
    if (!opened) return blank;
    const { scenario, readFile, listeners } = opened;
    try {
      const result = await runLive(scenario, addresses, { ...liveOptions, readFile, ...listeners });
      if (!result.run) return { ...blank, ...result, status: result.skip ? "skipped" : "invalid" };
      return { ...blank, ...result, status: result.run.failures.length === 0 ? "passed" : "failed" };
    } catch (error) {
      return { ...blank, ...fieldsOfError(error) };
    }
  };
}
