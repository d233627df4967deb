// `hivesim check` on pasted DDL. The text stays in this tab: it never goes into the address.
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { SHIPPED_VERSION, type VersionName } from "../../emulator/versions/versions.js";
import type { CheckReply, CheckRequest } from "../engine/messages.js";
import { visible } from "../view/playback.js";
import { load, save } from "../view/storage.js";
import { applyTheme } from "../view/theme.js";
import { Busy } from "./controls.js";
import { EngineClient, TYPING_PAUSE_MS } from "./engine-client.js";
import { VersionOptions } from "./pickers.js";

const STOPPED: CheckReply = { kind: "refused", message: "Stopped. Nothing was checked." };

/** The check has a worker of its own, so that it and a scenario's run do not cancel each other. */
const engine = new EngineClient<CheckRequest, CheckReply>();

export function TableCheck({ tabs }: { tabs: ComponentChildren }): VNode {
  const [request, setRequest] = useState(
    () => load<CheckRequest>("sessionStorage", "check") ?? { ddl: "", from: SHIPPED_VERSION },
  );
  const [answered, setAnswered] = useState<{ request: CheckRequest; reply: CheckReply }>();
  const isEmpty = request.ddl.trim() === "";
  const reply = answered?.request === request ? answered.reply : undefined;
  const change = (changes: Partial<CheckRequest>): void => {
    const next = { ...request, ...changes };
    save("sessionStorage", "check", next);
    setRequest(next);
  };
  useEffect(() => {
    if (isEmpty) return undefined;
    const check = async (): Promise<void> => setAnswered({ request, reply: (await engine.ask(request)) ?? STOPPED });
    const timer = setTimeout(check, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      engine.stop();
    };
  }, [request]);

  return (
    <>
      <aside class="card side table-check">
        {tabs}
        <textarea
          aria-label="Table definitions"
          placeholder="Paste the output of SHOW CREATE TABLE, with or without Beeline's frames."
          spellcheck={false}
          value={request.ddl}
          onInput={({ currentTarget }) => change({ ddl: currentTarget.value })}
        />
        <div class="options">
          <label>
            Runs on{" "}
            <select
              value={request.from}
              onChange={({ currentTarget }) => change({ from: currentTarget.value as VersionName })}
            >
              <VersionOptions />
            </select>
          </label>
          <label>
            Upgrade to{" "}
            <select
              value={request.to ?? ""}
              onChange={({ currentTarget }) =>
                change({ to: (currentTarget.value || undefined) as VersionName | undefined })
              }
            >
              <option value="">no upgrade</option>
              <VersionOptions />
            </select>
          </label>
          <label>
            <input
              type="checkbox"
              checked={request.externalTables === true}
              onChange={({ currentTarget }) => change({ externalTables: currentTarget.checked })}
            />{" "}
            The policies include external tables
          </label>
        </div>
      </aside>
      <main class="card report">
        {isEmpty && (
          <div class="empty">
            <h1>What do replication and an upgrade do to your tables?</h1>
            <p>Paste their definitions. Each table is built on emulated clusters, given a few rows, and replicated.</p>
            <p>It all runs in this tab. Nothing is sent anywhere, and the text does not go into the address.</p>
          </div>
        )}
        {reply?.kind === "checked" && <iframe title="Report" srcdoc={reply.html} onLoad={applyTheme} />}
        {reply?.kind === "refused" && (
          <div class="empty">
            <p class="error" role="alert">
              {visible(reply.message)}
            </p>
            <button type="button" onClick={() => change({})}>
              Check again
            </button>
          </div>
        )}
      </main>
      {!isEmpty && !reply && <Busy onStop={() => engine.stop()} />}
    </>
  );
}
