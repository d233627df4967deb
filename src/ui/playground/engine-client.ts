import type { EngineReply, EngineRequest } from "../engine/messages.js";

/** The page's end of the worker. It answers one request at a time, and a new one cancels the last. */
export class EngineClient {
  private worker: Worker | undefined;
  private settle: ((reply: EngineReply | undefined) => void) | undefined;

  /** Resolves to undefined if the request is cancelled. */
  ask(request: EngineRequest): Promise<EngineReply | undefined> {
    this.stop();
    this.worker ??= new Worker("worker.js");
    this.worker.onmessage = ({ data }) => this.end(data);
    this.worker.onerror = () =>
      this.discard({ kind: "refused", message: "The engine did not load, or ran out of memory." });
    this.worker.postMessage(request);
    return new Promise((resolve) => {
      this.settle = resolve;
    });
  }

  /** The engine never yields, so the only way to stop it is to end its thread. */
  stop(): void {
    if (this.settle) this.discard(undefined);
  }

  private discard(reply: EngineReply | undefined): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.end(reply);
  }

  private end(reply: EngineReply | undefined): void {
    this.settle?.(reply);
    this.settle = undefined;
  }
}
