// What the user can do to the run at the present moment.
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { crashBreakpoint } from "../engine/breakpoints.js";
import { useKeys } from "../view/keys.js";
import type { Playback } from "../view/playback.js";
import type { PlaygroundStore } from "./store.js";

export function ActionButtons({ store, run, at }: { store: PlaygroundStore; run: Playback; at: number }): VNode {
  const point = run.moments[crashBreakpoint(run, at) ?? -1]?.point?.name;
  const duration = useRef<HTMLInputElement>(null);
  const crash = (): void => void store.perform({ kind: "crash" });
  const advance = (): void => void store.perform({ kind: "advance", duration: duration.current?.value.trim() ?? "" });
  const undo = (): void => void store.undo();
  useKeys({ c: crash, a: advance, u: undo });
  return (
    <div class="action-buttons">
      <button
        type="button"
        class="danger"
        aria-disabled={point === undefined}
        title={point ? `The process dies at ${point} (C)` : "Go point by point into a dump, load or write first"}
        onClick={crash}
      >
        Crash here
      </button>
      <form
        onSubmit={(event) => {
          event.preventDefault();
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
        aria-disabled={store.state.undoable.length === 0}
        onClick={undo}
      >
        Undo
      </button>
    </div>
  );
}

export function Prompt({ store, cluster }: { store: PlaygroundStore; cluster: string }): VNode {
  const typed = useRef({ statements: [] as string[], place: 0 }).current;
  const submit = async (field: HTMLTextAreaElement): Promise<void> => {
    const sql = field.value.trim();
    if (sql === "" || !(await store.perform({ kind: "sql", cluster, sql }))) return;
    typed.place = typed.statements.push(sql);
    if (field.value.trim() === sql) field.value = "";
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const field = event.currentTarget as HTMLTextAreaElement;
    const isUntouched = field.value === (typed.statements[typed.place] ?? "");
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) void submit(field);
    else if (isUntouched && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
      typed.place = Math.max(0, Math.min(typed.statements.length, typed.place + (event.key === "ArrowUp" ? -1 : 1)));
      field.value = typed.statements[typed.place] ?? "";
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
        onKeyDown={onKeyDown}
      />
    </label>
  );
}
