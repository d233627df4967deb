// The page that `hivesim run --html` writes. It draws a recording, and holds no engine.
import { render, type VNode } from "preact";
import { useState } from "preact/hooks";
import { Chart } from "../view/chart.js";
import { inflate } from "../view/deflate.js";
import { download } from "../view/download.js";
import { Header, Now, Tabs } from "../view/frame.js";
import { Invariants } from "../view/invariants.js";
import { openPlayback, type Playback, visible } from "../view/playback.js";
import { PlaybackControls } from "../view/playback-controls.js";
import { Stage } from "../view/stage.js";
import { Story } from "../view/story.js";

function Timeline({ run, text }: { run: Playback; text: string }): VNode {
  const end = run.moments.length - 1;
  // A timeline is often attached to a ticket, so it opens at what went wrong.
  const [at, onPick] = useState(run.failures.length > 0 ? end : (run.violations[0] ?? end));
  const [tab, onTab] = useState("Story");
  const view = { run, at, onPick };
  const hasPassed = run.failures.length === 0;
  return (
    <div class="page timeline">
      <Header>
        <span class="title">{run.name}</span>
        <span class={hasPassed ? "tag good" : "tag bad"}>{hasPassed ? "passed" : "failed"}</span>
        <PlaybackControls {...view} />
        <button type="button" title="Download the scenario" onClick={() => download(run.name, text)}>
          Download
        </button>
      </Header>
      <Chart {...view} />
      <aside class="card side">
        <Tabs tab={tab} onTab={onTab} />
        {tab === "Story" ? <Story {...view} /> : <pre class="scroll listing">{visible(text)}</pre>}
      </aside>
      <main>
        <Now run={run} at={at} />
        <Stage {...view} />
        <Invariants {...view} />
      </main>
    </div>
  );
}

function embedded(id: string): Promise<string> {
  return inflate(document.getElementById(id)?.textContent ?? "");
}

void Promise.all([embedded("recording"), embedded("scenario")]).then(([json, text]) =>
  render(<Timeline run={openPlayback(json)} text={text} />, document.getElementById("app") as HTMLElement),
);
