import type { Refusal } from "../engine/messages.js";

export interface Engine<Request, Reply> {
  /** Resolves to undefined if the request is cancelled. A new request cancels the last. */
  ask(request: Request): Promise<Reply | Refusal | undefined>;
  stop(): void;
}

/** How long after the last key a text goes to the engine. */
export const TYPING_PAUSE_MS = 500;

const FROM_FILE = "A browser runs no engine in a page from file:. Serve this folder over HTTP, or run hivesim ui.";

/** The page's end of a worker. */
export class EngineClient<Request, Reply> implements Engine<Request, Reply> {
  private worker: Worker | undefined;
  private settle: ((reply: Reply | Refusal | undefined) => void) | undefined;

  async ask(request: Request): Promise<Reply | Refusal | undefined> {
    if (location.protocol === "file:") return { kind: "refused", message: FROM_FILE };
    this.stop();
    this.worker ??= new Worker("worker.js");
    this.worker.onmessage = ({ data }) => (data.isFatal ? this.discard(data) : this.end(data));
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

  private discard(reply: Refusal | undefined): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.end(reply);
  }

  private end(reply: Reply | Refusal | undefined): void {
    this.settle?.(reply);
    this.settle = undefined;
  }
}
