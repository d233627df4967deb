// The playground's state. The scenario's text is the truth, and the run on show is a recording of it.
import type { PlacedProblem } from "../../scenario/format/problem.js";
import type { UserAction } from "../engine/messages.js";
import { openPlayback, type Playback, visible } from "../view/playback.js";
import { EngineClient } from "./engine-client.js";
import { readAddress, writeAddress } from "./url-fragment.js";

export interface PlaygroundState {
  readonly text: string;
  readonly run?: Playback;
  /** The text of which `run` is a recording. */
  readonly runText?: string;
  readonly at: number;
  readonly problems: readonly PlacedProblem[];
  readonly isBusy: boolean;
  readonly notice?: { readonly text: string; readonly isError: boolean };
  /** How things stood before each of the user's actions. */
  readonly undoable: readonly { readonly text: string; readonly at: number }[];
}

const TYPING_PAUSE_MS = 500;

export class PlaygroundStore {
  state: PlaygroundState = { text: "", at: 0, problems: [], isBusy: false, undoable: [] };
  private readonly engine = new EngineClient();
  private typingTimer: ReturnType<typeof setTimeout> | undefined;
  private requests = 0;

  constructor(private readonly onChange: () => void) {}

  async openAddress(): Promise<void> {
    const { text, problem } = await readAddress();
    this.update({ text, run: undefined, runText: undefined, at: 0, undoable: [], notice: undefined });
    if (problem) this.tell(problem, true);
    await this.request(undefined, () => 0);
  }

  pick(at: number): void {
    this.update({ at, notice: undefined });
  }

  edit(text: string): void {
    this.update({ text, notice: undefined, undoable: [] });
    clearTimeout(this.typingTimer);
    this.typingTimer = setTimeout(() => this.rerun(), TYPING_PAUSE_MS);
  }

  /** Runs the edited scenario, and keeps the cursor in the same step. */
  async rerun(): Promise<void> {
    await this.request(undefined, (run) => {
      const step = this.state.run?.moments[this.state.at]?.step ?? -1;
      if (step < 0) return 0;
      // A repeat has a beginning, and no end of its own.
      return run.steps[step]?.last ?? run.steps[step]?.first ?? run.moments.length - 1;
    });
  }

  /** Returns whether the action was written into the scenario. */
  async perform(userAction: UserAction): Promise<boolean> {
    const { text, runText, at, isBusy, undoable } = this.state;
    if (isBusy) return false;
    if (text !== runText) {
      this.tell("The scenario has changed and has not run. Mend it or run it first.", true);
      return false;
    }
    const isDone = await this.request({ ...userAction, at }, () => at);
    if (isDone) this.update({ undoable: [...undoable, { text, at }] });
    return isDone;
  }

  async undo(): Promise<void> {
    const last = this.state.undoable.at(-1);
    if (!last) return;
    this.update({ text: last.text, undoable: this.state.undoable.slice(0, -1), notice: undefined });
    await this.request(undefined, () => last.at);
  }

  stop(): void {
    this.engine.stop();
    this.tell("Stopped.", false);
  }

  async share(): Promise<void> {
    const problem = await writeAddress(this.state.text);
    if (problem) return this.tell(problem, true);
    try {
      await navigator.clipboard.writeText(location.href);
      this.tell("The link is copied. It holds the whole scenario.", false);
    } catch {
      this.tell("The link is in the address bar. It holds the whole scenario.", false);
    }
  }

  private async request(
    userAction: (UserAction & { at: number }) | undefined,
    place: (run: Playback) => number,
  ): Promise<boolean> {
    clearTimeout(this.typingTimer);
    const { text } = this.state;
    const number = ++this.requests;
    this.update({ isBusy: true });
    const reply = await this.engine.ask({ text, userAction });
    if (number !== this.requests) return false;
    this.update({ isBusy: false });
    // If the user has typed since, another request is on its way.
    if (!reply || this.state.text !== text) return false;
    if (reply.kind === "refused") this.tell(reply.message, true);
    if (reply.kind === "invalid") this.update({ problems: reply.problems });
    if (reply.kind === "recorded") {
      const run = openPlayback(reply.json);
      this.update({ text: reply.text, runText: reply.text, run, at: reply.at ?? place(run), problems: [] });
      if (userAction) this.update({ notice: reply.notice ? { text: reply.notice, isError: false } : undefined });
    }
    await writeAddress(this.state.text);
    return reply.kind === "recorded";
  }

  private tell(text: string, isError: boolean): void {
    this.update({ notice: { text: visible(text), isError } });
  }

  private update(changes: Partial<PlaygroundState>): void {
    this.state = { ...this.state, ...changes };
    this.onChange();
  }
}
