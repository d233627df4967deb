// What the user can do to the run at the present moment.
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { crashBreakpoint } from "../engine/breakpoints.js";
import { useKeys } from "../view/keys.js";
import { Outcome } from "../view/outcome.js";
import type { Cursor, Playback } from "../view/playback.js";
import { draftOn } from "./session.js";
import type { PlaygroundStore } from "./store.js";

export function ActionButtons({ store, run, at }: Cursor & { store: PlaygroundStore }): VNode {
  const point = run.moments[crashBreakpoint(run, at) ?? -1]?.point?.name;
  // Between steps, all that can crash is what has been left in the background. The newest is the one just paused.
  const paused = point ? undefined : run.worldViews[at]?.waits.findLast((wait) => wait.background)?.background;
  const victim = point ? `The process dies at ${point}` : paused && `${paused} dies where it is`;
  const duration = useRef<HTMLInputElement>(null);
  const crash = (): void => void store.perform(paused ? { kind: "kill", name: paused } : { kind: "crash" });
  const advance = (): void => void store.perform({ kind: "advance", duration: duration.current?.value.trim() ?? "" });
  const undo = (): void => void store.undo();
  useKeys({ c: crash, a: advance, u: undo });
  return (
    <div class="action-buttons">
      <button
        type="button"
        class="danger"
        aria-disabled={!victim}
        title={victim ? `${victim} (C)` : "Go point by point into a dump, load or write first"}
        onClick={crash}
      >
        Crash here
      </button>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          duration.current?.blur();
          advance();
        }}
      >
        <button type="submit" title="Move the clock (A)">
          Advance
        </button>
        <input ref={duration} aria-label="How far to move the clock" defaultValue="10m" size={4} />
      </form>
      <button
        type="button"
        title="Take back what you did last (U)"
        aria-disabled={store.state.session.undoable.length === 0}
        onClick={undo}
      >
        Undo
      </button>
    </div>
  );
}

export function Prompt({ store, cluster }: { store: PlaygroundStore; cluster: string }): VNode {
  const typed = useRef({ statements: [] as string[], place: 0 }).current;
  const draft = draftOn(store.state.session, cluster);
  const onKeyDown = (event: KeyboardEvent): void => {
    const field = event.currentTarget as HTMLTextAreaElement;
    const sql = field.value.trim();
    // The field changes at once, so that the next key cannot land in the old text.
    const show = (text: string): void => {
      field.value = text;
      store.type(cluster, text);
    };
    const isUntouched = field.value === (typed.statements[typed.place] ?? "");
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      show("");
      if (sql !== "") {
        typed.place = typed.statements.push(sql);
        void store.perform({ kind: "sql", cluster, sql });
      }
    } else if (isUntouched && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
      typed.place = Math.max(0, Math.min(typed.statements.length, typed.place + (event.key === "ArrowUp" ? -1 : 1)));
      show(typed.statements[typed.place] ?? "");
    } else return;
    event.preventDefault();
  };
  return (
    <label class="prompt">
      <span class="where" aria-hidden="true">
        {cluster}&gt;
      </span>
      <textarea
        rows={1}
        aria-label={`HiveQL on ${cluster}`}
        placeholder="Type HiveQL, then Enter"
        spellcheck={false}
        value={draft}
        onInput={({ currentTarget }) => store.type(cluster, currentTarget.value)}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}

/** How the text in the editor has run. `run` is absent if it has not. */
export function RunStatus({ store, run }: { store: PlaygroundStore; run: Playback | undefined }): VNode {
  const { isBusy, problems } = store.state;
  let status = (
    <span class="aside">{isBusy ? "Running…" : problems.length > 0 ? "It cannot run yet." : "It has not run."}</span>
  );
  if (run) status = <Outcome run={run} />;
  return (
    <footer class="run-status">
      {status}
      {!run && !isBusy && (
        <button type="button" onClick={() => store.run()}>
          Run
        </button>
      )}
    </footer>
  );
}

export function Busy({ onStop }: { onStop: () => void }): VNode {
  return (
    <p class="card busy">
      Running…
      <button type="button" class="danger" onClick={onStop}>
        Stop
      </button>
    </p>
  );
}
