// The page that `hivesim ui` serves.
import { render, type VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Chart } from "../view/chart.js";
import { download } from "../view/download.js";
import { Header, type Keys, Now, Tabs } from "../view/frame.js";
import { Invariants } from "../view/invariants.js";
import { useKeys } from "../view/keys.js";
import { PlaybackControls } from "../view/playback-controls.js";
import { Stage } from "../view/stage.js";
import { Story } from "../view/story.js";
import { ActionButtons, Prompt } from "./controls.js";
import { Editor } from "./editor.js";
import { PlaygroundStore } from "./store.js";
import { LESSONS } from "./url-fragment.js";

const KEYS: Keys = [
  ["C", "Crash the running process at this point"],
  ["A", "Advance the clock"],
  ["1 2", "Type HiveQL at the left or the right cluster"],
  ["U", "Undo what you did last"],
  ["E", "The story or the scenario"],
  ["Esc", "Leave a field or the editor"],
];

function Playground(): VNode {
  const [, redraw] = useState({});
  const [store] = useState(() => new PlaygroundStore(() => redraw({})));
  const { text, run, runText, at, problems, isBusy, notice } = store.state;
  const [chosenTab, onTab] = useState("Story");
  const tab = run || (isBusy && problems.length === 0) ? chosenTab : "Scenario";
  useLayoutEffect(() => {
    void store.openAddress();
    addEventListener("hashchange", () => store.openAddress());
  }, []);
  const focusPrompt = (side: number): void => document.querySelectorAll<HTMLElement>(".prompt textarea")[side]?.focus();
  useKeys({ e: () => onTab(tab === "Story" ? "Scenario" : "Story"), 1: () => focusPrompt(0), 2: () => focusPrompt(1) });

  const view = run && { run, at, onPick: (moment: number): void => store.pick(moment) };
  const lesson = LESSONS.find((found) => found.text === text);
  const isStale = text !== runText;
  return (
    <div class={tab === "Story" ? "page" : "page editing"} aria-busy={isBusy}>
      <Header keys={KEYS}>
        <select
          aria-label="Lesson"
          value={lesson?.id ?? ""}
          onChange={({ currentTarget }) => {
            // A new entry in the history, so that Back returns to what the user had made.
            location.hash = `lesson=${currentTarget.value}`;
          }}
        >
          {!lesson && <option value="">{run?.name ? `${run.name} (yours)` : "Your scenario"}</option>}
          {LESSONS.map(({ id, name }, index) => (
            <option value={id}>{index < LESSONS.length - 1 ? `${index + 1}. ${name}` : name}</option>
          ))}
        </select>
        {view ? <PlaybackControls {...view} /> : <span class="transport" />}
        <button type="button" title="Copy a link that holds the scenario" onClick={() => store.share()}>
          Share
        </button>
        <button type="button" title="Download the scenario, with all you did" onClick={() => download(run?.name, text)}>
          Download
        </button>
      </Header>
      <aside class="card side">
        <Tabs tab={tab} onTab={onTab} />
        {view && tab === "Story" && <Story {...view} />}
        <Editor
          text={text}
          problems={problems.length > 0 || !run || isStale ? problems : run.failures}
          line={isStale ? undefined : run?.steps[run.moments[at]?.step ?? -1]?.line}
          isHidden={tab === "Story"}
          onEdit={(edited) => {
            onTab("Scenario");
            store.edit(edited);
          }}
        />
        {notice && (
          <p class={notice.isError ? "notice error" : "notice"} role="alert">
            {notice.text}
          </p>
        )}
      </aside>
      <main class={isStale ? "stale" : undefined}>
        {view && (
          <>
            <Now run={view.run} at={at}>
              <ActionButtons store={store} run={view.run} at={at} />
            </Now>
            <Stage
              {...view}
              onKill={(name) => store.perform({ kind: "kill", name })}
              footer={(cluster) => <Prompt key={cluster} store={store} cluster={cluster} />}
            />
            <Invariants {...view} />
          </>
        )}
        {!run && !isBusy && text !== "" && (
          <p class="empty">
            This scenario has not run.{" "}
            <button type="button" onClick={() => store.rerun()}>
              Run
            </button>
          </p>
        )}
      </main>
      {view && <Chart {...view} isLesson />}
      {isBusy && (
        <p class="card busy">
          Running…
          <button type="button" class="danger" onClick={() => store.stop()}>
            Stop
          </button>
        </p>
      )}
    </div>
  );
}

render(<Playground />, document.getElementById("app") as HTMLElement);
