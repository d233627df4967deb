// The engine's own thread. The page stops a runaway scenario by terminating it.
import "./no-eval.js";
import { loadEngine } from "../../emulator/cluster/world.js";
import { answer } from "./answer.js";
import { checkTables } from "./check-tables.js";
import type { CheckReply, CheckRequest, RunReply, RunRequest } from "./messages.js";

/** A worker cannot ask how large its heap is. Browsers on a desktop give it more than this. */
const HEAP_BYTES = 2 ** 30;

const loadFailure = loadEngine({ heapBytes: HEAP_BYTES, locateFile: () => "sqlite.wasm" }).then(
  () => undefined,
  (error) => `The engine did not load. Check the connection, and run again. ${error}`,
);

async function replyTo(request: RunRequest | CheckRequest): Promise<RunReply | CheckReply> {
  const message = await loadFailure;
  if (message) return { kind: "refused", message, isFatal: true };
  try {
    return "ddl" in request ? checkTables(request) : answer(request);
  } catch (error) {
    return { kind: "refused", message: `This is a bug in hivesim. ${error}`, isFatal: true };
  }
}

addEventListener("message", async ({ data }) => postMessage(await replyTo(data)));
