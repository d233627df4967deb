// The engine's own thread. The page stops a runaway scenario by terminating it.
import "./no-eval.js";
import { loadEngine } from "../../emulator/cluster/world.js";
import { answer } from "./answer.js";
import type { EngineReply, EngineRequest } from "./messages.js";

const loaded = loadEngine({ locateFile: () => "sqlite.wasm" });

addEventListener("message", async ({ data }: MessageEvent<EngineRequest>) => {
  let reply: EngineReply;
  try {
    await loaded;
    reply = answer(data);
  } catch (error) {
    reply = { kind: "refused", message: `This is a bug in hivesim. ${error}` };
  }
  postMessage(reply);
});
