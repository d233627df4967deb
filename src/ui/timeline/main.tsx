// The page that `hivesim run --html` writes. It draws a recording, and holds no engine.
import { render, type VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Chart } from "../view/chart.js";
import { download } from "../view/download.js";
import { Header, Now, preparePage, Tabs } from "../view/frame.js";
import { inflate } from "../view/inflate.js";
import { Invariants } from "../view/invariants.js";
import { Verdict } from "../view/outcome.js";
import { ADDRESS_PAUSE_MS, formatPlace, momentAt, parsePlace, placeOf } from "../view/place.js";
import { openPlayback, type Playback } from "../view/playback.js";
import { PlaybackControls } from "../view/playback-controls.js";
import { Stage } from "../view/stage.js";
import { Story } from "../view/story.js";
import { Listing } from "./listing.js";

/** A timeline is often attached to a ticket, so it opens at what went wrong, unless its address names a place. */
function openingOf(run: Playback): number {
  const place = parsePlace(new URLSearchParams(location.hash.slice(1)));
  return place ? momentAt(run, place) : (run.failures[0]?.at ?? run.violations[0] ?? run.moments.length - 1);
}

function Timeline({ run, text }: { run: Playback; text: string }): VNode {
  const [at, setAt] = useState(() => openingOf(run));
  const [tab, onTab] = useState("Story");
  /** The line of a failure that the user has asked for. Otherwise the present step's is marked. */
  const [line, setLine] = useState<number>();
  useEffect(() => {
    // The next run may write its page over this one, and that should open at its own failure.
    if (at === openingOf(run)) return undefined;
    const timer = setTimeout(
      () => history.replaceState(null, "", `#${formatPlace(placeOf(run, at))}`),
      ADDRESS_PAUSE_MS,
    );
    return () => clearTimeout(timer);
  }, [at]);
  const onPick = (moment: number): void => {
    setAt(moment);
    setLine(undefined);
  };
  const onShowLine = (number: number): void => {
    setLine(number);
    onTab("Scenario");
  };
  const view = { run, at, onPick };
  return (
    <div class="page timeline">
      <Header>
        <span class="title">{run.name}</span>
        <Verdict run={run} />
        <PlaybackControls {...view} />
        <button type="button" title="Download the scenario" onClick={() => download(run.name, text)}>
          Download
        </button>
      </Header>
      <Chart {...view} />
      <aside class="card side">
        <Tabs names={["Story", "Scenario"]} tab={tab} onTab={onTab} />
        {tab === "Story" ? (
          <Story {...view} onShowLine={onShowLine} />
        ) : (
          <Listing text={text} line={line ?? run.steps[run.moments[at]?.step ?? -1]?.line} />
        )}
      </aside>
      <main>
        <Now run={run} at={at} />
        <Stage {...view} />
      </main>
      <Invariants {...view} />
    </div>
  );
}

function embedded(id: string): Promise<string> {
  return inflate(document.getElementById(id)?.textContent ?? "");
}

preparePage();
void Promise.all([embedded("recording"), embedded("scenario")]).then(([json, text]) =>
  render(<Timeline run={openPlayback(json)} text={text} />, document.getElementById("app") as HTMLElement),
);
