// The page that `hivesim ui` serves.
import { type ComponentChildren, render, type VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Chart } from "../view/chart.js";
import { download } from "../view/download.js";
import { Header, type Keys, Now, preparePage, Tabs } from "../view/frame.js";
import { Invariants } from "../view/invariants.js";
import { useKeys } from "../view/keys.js";
import type { Cursor } from "../view/playback.js";
import { PlaybackControls } from "../view/playback-controls.js";
import { Stage } from "../view/stage.js";
import { Story } from "../view/story.js";
import { ActionButtons, Busy, Prompt, RunStatus } from "./controls.js";
import { Editor } from "./editor.js";
import { EngineClient } from "./engine-client.js";
import { Navigation } from "./navigation.js";
import { ScenarioPicker, VersionPicker } from "./pickers.js";
import { type Session, TABS } from "./session.js";
import { PlaygroundStore } from "./store.js";
import { TableCheck } from "./table-check.js";

const KEYS: Keys = [
  ["C", "Crash the running process at this point"],
  ["A", "Advance the clock"],
  ["1 2", "Type HiveQL at the left or the right cluster"],
  ["U", "Undo what you did last"],
  ["E", "The story or the scenario"],
  ["Esc", "Leave a field or the editor"],
];

const LAYOUTS: Record<Session["tab"], string> = {
  Story: "page",
  Scenario: "page editing",
  "Check your tables": "page checking",
};

const store = new PlaygroundStore(new EngineClient());
const navigation = new Navigation(store);

function Playground(): VNode {
  const [, redraw] = useState({});
  useLayoutEffect(() => void store.listeners.push(() => redraw({})), []);
  const { session, shown, isBusy } = store.state;
  // A scenario that cannot be shown as a story is shown as text.
  const tab = session.tab === "Story" && !shown && !isBusy ? "Scenario" : session.tab;
  const isChecking = tab === "Check your tables";
  const tabs = <Tabs names={TABS} tab={tab} onTab={(chosen) => store.showTab(chosen)} />;
  const view = shown && { run: shown.run, at: store.at, onPick: (at: number): void => store.pick(at) };
  const focusPrompt = (side: number): void => document.querySelectorAll<HTMLElement>(".prompt textarea")[side]?.focus();
  useKeys({
    e: () => store.showTab(tab === "Story" ? "Scenario" : "Story"),
    1: () => focusPrompt(0),
    2: () => focusPrompt(1),
  });
  return (
    <div class={LAYOUTS[tab]} aria-busy={isBusy}>
      <Header keys={KEYS}>
        <ScenarioPicker store={store} navigation={navigation} />
        {!isChecking && <VersionPicker store={store} navigation={navigation} />}
        {view && !isChecking ? <PlaybackControls {...view} /> : <span class="transport" />}
        {!isChecking && <Exports />}
      </Header>
      {isChecking ? <TableCheck tabs={tabs} /> : <Workbench view={view} isEditing={tab === "Scenario"} tabs={tabs} />}
    </div>
  );
}

function Exports(): VNode {
  return (
    <>
      <button type="button" title="Copy a link to this scenario and this moment" onClick={() => navigation.share()}>
        Share
      </button>
      <button
        type="button"
        title="Download the scenario, with all you did"
        onClick={() => download(store.state.shown?.run.name, store.text)}
      >
        Download
      </button>
    </>
  );
}

function Workbench({ view, isEditing, tabs }: { view?: Cursor; isEditing: boolean; tabs: ComponentChildren }): VNode {
  const { problems, isBusy, notice, opened } = store.state;
  const current = store.isStale ? undefined : view;
  return (
    <>
      <aside class="card side">
        {tabs}
        {view && !isEditing && <Story {...view} onShowLine={() => store.showTab("Scenario")} />}
        <Editor
          key={opened}
          text={store.text}
          problems={current ? current.run.failures : problems}
          line={current?.run.steps[current.run.moments[current.at]?.step ?? -1]?.line}
          isHidden={!isEditing}
          onEdit={(text) => store.edit(text)}
        />
        {notice && (
          <p class={notice.isError ? "notice error" : "notice"} role="alert">
            {notice.text}
          </p>
        )}
        {(isEditing || !(current || isBusy)) && <RunStatus store={store} run={current?.run} />}
      </aside>
      <main class={current ? undefined : "stale"}>
        {view && (
          <>
            <Now {...view}>
              <ActionButtons store={store} {...view} />
            </Now>
            <Stage
              {...view}
              onKill={(name) => store.perform({ kind: "kill", name })}
              footer={(cluster) => <Prompt key={cluster} store={store} cluster={cluster} />}
            />
          </>
        )}
        {!view && !isBusy && <p class="empty">This scenario has not run.</p>}
      </main>
      {view && <Invariants {...view} />}
      {view && <Chart {...view} isLesson />}
      {isBusy && <Busy onStop={() => store.stop()} />}
    </>
  );
}

preparePage();
void navigation.openEntry().then(() => render(<Playground />, document.getElementById("app") as HTMLElement));
