// Ties the store to the browser's history. Each entry of the history has a session, which is kept in the tab's
// storage at every change. The address follows a little later, and is read only for an entry that has no session.
import { ADDRESS_PAUSE_MS } from "../view/place.js";
import { load, save } from "../view/storage.js";
import { lessonWith } from "./lessons.js";
import { type Session, sessionAt } from "./session.js";
import type { PlaygroundStore } from "./store.js";
import { formatFragment, parseFragment, TOO_LARGE } from "./url-fragment.js";

const MAX_LISTED = 10;

/** A scenario that the user has written or changed in this tab. */
interface OwnScenario {
  /** The key of its session. */
  readonly key: string;
  readonly name: string;
}

export class Navigation {
  /** The newest first. Going back and then elsewhere drops entries from the history, but not from this list. */
  own = load<OwnScenario[]>("sessionStorage", "own") ?? [];
  /** Undefined while an entry is being opened, so that the old session is not written into it. */
  key: string | undefined;
  private addressTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly store: PlaygroundStore) {
    store.listeners.push(() => this.keep());
    addEventListener("popstate", () => this.openEntry());
  }

  async openEntry(): Promise<void> {
    this.key = undefined;
    const kept = load<Session>("sessionStorage", history.state);
    if (kept) return this.start(history.state, kept);
    const { hash } = location;
    const { bookmark, problem } = await parseFragment(hash);
    if (hash !== location.hash) return;
    this.start(newKey(), sessionAt(bookmark));
    if (problem) this.store.tell(problem, true);
  }

  /** Opens a session in a new entry of the history, so that Back returns to the present one. */
  goTo(session: Session, key = newKey()): void {
    this.writeAddress();
    history.pushState(key, "");
    this.start(key, session);
  }

  goToOwn(key: string): void {
    const session = load<Session>("sessionStorage", key);
    if (session) this.goTo(session, key);
    else this.store.tell("The browser has not kept that scenario.", true);
  }

  async share(): Promise<void> {
    if (!this.writeAddress()) return this.store.tell(`${TOO_LARGE} Download it instead.`, true);
    const where = await navigator.clipboard?.writeText(location.href).then(
      () => "copied",
      () => undefined,
    );
    this.store.tell(
      `The link is ${where ?? "in the address bar"}. It holds the whole scenario, and this moment.`,
      false,
    );
  }

  private start(key: string, session: Session): void {
    this.key = key;
    void this.store.open(session);
    this.writeAddress();
  }

  private keep(): void {
    const { key, store } = this;
    if (key === undefined) return;
    const session = store.sessionToKeep;
    save("sessionStorage", key, session);
    const others = this.own.filter((scenario) => scenario.key !== key);
    const name = store.state.shown?.run.name ?? this.own.find((scenario) => scenario.key === key)?.name ?? "Untitled";
    // A run on another version is not listed, because the entry from which it was started has the same scenario.
    const isOwn = !lessonWith(session.text) && !session.version;
    this.own = isOwn ? [{ key, name }, ...others].slice(0, MAX_LISTED) : others;
    save("sessionStorage", "own", this.own);
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => this.writeAddress(), ADDRESS_PAUSE_MS);
  }

  /** Tells whether the scenario fits. */
  private writeAddress(): boolean {
    const fragment = formatFragment(this.store.state.session);
    if (this.key !== undefined) history.replaceState(this.key, "", fragment ?? "#");
    return fragment !== undefined;
  }
}

function newKey(): string {
  return `session ${Math.random()}`;
}
