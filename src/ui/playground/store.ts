// The playground's state. The session is the truth, and the run on show is a recording of its scenario.
import type { PlacedProblem } from "../../scenario/format/problem.js";
import type { RunReply, RunRequest, UserAction } from "../engine/messages.js";
import { momentAt, placeOf } from "../view/place.js";
import { openPlayback, type Playback, visible } from "../view/playback.js";
import { type Engine, TYPING_PAUSE_MS } from "./engine-client.js";
import { type Bookmark, draftOn, type Session, sessionAt, withDraft } from "./session.js";

interface State {
  readonly session: Session;
  /** The latest run, the text that was run, and the scenario from which that text was made. */
  readonly shown?: { readonly run: Playback; readonly text: string; readonly of: Bookmark };
  /** The user's actions that are not yet written into the scenario. The engine may be working on the first. */
  readonly queue: readonly UserAction[];
  readonly problems: readonly PlacedProblem[];
  readonly isBusy: boolean;
  readonly notice?: { readonly text: string; readonly isError: boolean };
  /** Counts the sessions that were opened. Each gets an editor with a history of its own. */
  readonly opened: number;
}

const MAX_UNDOABLE = 50;

export class PlaygroundStore {
  state: State = { session: sessionAt({ text: "" }), queue: [], problems: [], isBusy: false, opened: 0 };
  readonly listeners: (() => void)[] = [];
  private typingTimer: ReturnType<typeof setTimeout> | undefined;
  private requests = 0;

  constructor(private readonly engine: Engine<RunRequest, RunReply>) {}

  /** Whether the run on show, if there is one, is of something other than the session's scenario. */
  get isStale(): boolean {
    const { session, shown } = this.state;
    return shown?.of.text !== session.text || shown.of.version !== session.version;
  }

  /** The scenario that the editor shows. On another version it differs from the session's. */
  get text(): string {
    const { session, shown } = this.state;
    return shown && !this.isStale ? shown.text : session.text;
  }

  get at(): number {
    const { session, shown } = this.state;
    if (!shown) return 0;
    const { comparison, steps } = shown.run;
    const opening = comparison ? (comparison.partings[0]?.step ?? steps.length) + 1 : 0;
    return momentAt(shown.run, session.place ?? { step: opening });
  }

  /** The session, with the statements that have not run yet back in their prompts. */
  get sessionToKeep(): Session {
    return this.state.queue.reduceRight((session, action) => {
      if (action.kind !== "sql") return session;
      const later = draftOn(session, action.cluster);
      return withDraft(session, action.cluster, later ? `${action.sql.replace(/;$/, "")};\n${later}` : action.sql);
    }, this.state.session);
  }

  async open(session: Session): Promise<void> {
    const { shown, opened } = this.state;
    this.abandon();
    this.update({
      session,
      shown: shown?.of.text === session.text ? shown : undefined,
      problems: [],
      notice: undefined,
      opened: opened + 1,
    });
    if (session.isStopped) this.engine.stop();
    else await this.run();
  }

  pick(at: number): void {
    const { shown } = this.state;
    if (shown) this.change({ place: placeOf(shown.run, at) }, { notice: undefined });
  }

  showTab(tab: Session["tab"]): void {
    this.change({ tab });
  }

  type(cluster: string, sql: string): void {
    this.update({ session: withDraft(this.state.session, cluster, sql) });
  }

  /** The cursor goes to the end of its step, because the edit may have changed that step's trace. */
  edit(text: string): void {
    const { shown, session } = this.state;
    // A half-typed step may end the run early. The session keeps the later step, so the cursor returns to it.
    const step = session.place?.step ?? (shown && placeOf(shown.run, this.at).step);
    const place = step === undefined ? undefined : { step };
    this.abandon();
    this.change({ text, version: undefined, place, undoable: [], tab: "Scenario" }, { notice: undefined });
    this.typingTimer = setTimeout(() => this.run(), TYPING_PAUSE_MS);
  }

  async run(): Promise<void> {
    const { text, version } = this.state.session;
    this.change({ isStopped: undefined }, { notice: undefined, problems: [] });
    const reply = await this.ask({ text, version });
    if (!reply) return;
    if (reply.kind === "invalid") this.update({ problems: reply.problems });
    if (reply.kind === "refused") this.tell(reply.message, true);
    if (reply.kind === "recorded")
      this.update({ shown: { run: openPlayback(reply.json), text: reply.text, of: { text, version } } });
    await this.performNext();
  }

  /** Actions are done in the order in which they came, each where the one before has left the cursor. */
  async perform(userAction: UserAction): Promise<void> {
    this.update({ queue: [...this.state.queue, userAction] });
    if (!this.state.isBusy) await this.performNext();
  }

  async undo(): Promise<void> {
    const { undoable } = this.state.session;
    const last = undoable.at(-1);
    if (!last) return;
    this.abandon();
    this.change({ ...last, version: last.version, undoable: undoable.slice(0, -1) });
    await this.run();
  }

  stop(): void {
    this.abandon();
    this.engine.stop();
    this.change({ isStopped: this.isStale });
    this.tell("Stopped.", false);
  }

  tell(text: string, isError: boolean): void {
    this.update({ notice: { text: visible(text), isError } });
  }

  private async performNext(): Promise<void> {
    const { queue, shown, session } = this.state;
    const [action] = queue;
    if (!action) return;
    if (!shown || this.isStale)
      return this.refuse("The scenario has changed and has not run. Mend it or run it first.");
    const { at } = this;
    const reply = await this.ask({ text: shown.text, userAction: { ...action, at } });
    if (!reply) return;
    if (reply.kind !== "recorded")
      return this.refuse(reply.kind === "refused" ? reply.message : "The scenario is not valid.");
    const { text } = reply;
    const run = openPlayback(reply.json);
    const before = { text: session.text, version: session.version, place: placeOf(shown.run, at) };
    const undoable = [...session.undoable, before].slice(-MAX_UNDOABLE);
    this.change(
      { text, version: undefined, place: placeOf(run, reply.at ?? at), undoable },
      { shown: { run, text, of: { text } }, queue: this.state.queue.slice(1), notice: undefined },
    );
    if (reply.notice) this.tell(reply.notice, false);
    await this.performNext();
  }

  /** The actions that were to follow a refused one may depend on it, so they are not done either. */
  private refuse(message: string): void {
    this.update({ session: this.sessionToKeep, queue: [] });
    this.tell(message, true);
  }

  /** Gives undefined if the request was abandoned, or another has taken its place. */
  private async ask(request: RunRequest): Promise<RunReply | undefined> {
    clearTimeout(this.typingTimer);
    const number = ++this.requests;
    this.update({ isBusy: true });
    const reply = await this.engine.ask(request);
    if (number !== this.requests) return undefined;
    this.update({ isBusy: false });
    return reply;
  }

  /** Ignores the reply that is on its way, and gives the waiting statements back to their prompts. */
  private abandon(): void {
    clearTimeout(this.typingTimer);
    this.requests++;
    this.state = { ...this.state, session: this.sessionToKeep, queue: [], isBusy: false };
  }

  private change(changes: Partial<Session>, others: Partial<State> = {}): void {
    this.update({ ...others, session: { ...this.state.session, ...changes } });
  }

  private update(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.listeners) listener();
  }
}
