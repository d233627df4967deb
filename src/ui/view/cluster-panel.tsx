// One cluster at one moment: its outages and policies, what waits, its transactions and its databases.
import type { ComponentChildren, VNode } from "preact";
import type { ClusterView, ConditionView, Moment, TxnView, WorldView } from "../../scenario/record/recording.js";
import { formatDuration } from "../../sim/duration.js";
import { Database } from "./database.js";
import { laneOf, type Playback } from "./playback.js";

interface PanelProps {
  readonly run: Playback;
  readonly at: number;
  readonly cluster: ClusterView;
  /** The cluster in the other panel. */
  readonly other: string | undefined;
  readonly title: ComponentChildren;
  readonly onKill?: (name: string) => void;
  readonly children?: ComponentChildren;
}

export function ClusterPanel({ run, at, cluster, other, title, onKill, children }: PanelProps): VNode {
  const world = run.worldViews[at] as WorldView;
  const { name, version, databases, txns, txnCount } = cluster;
  const waits = world.waits.filter((wait) => (wait.cluster ?? world.clusters[0]?.name) === name);
  return (
    <section class="card cluster" aria-label={`Cluster ${name}`} data-lane={laneOf(run, name)}>
      <header>
        <h2>{title}</h2>
        <span class="aside">{version}</span>
      </header>
      <div class="scroll">
        {world.conditions.map((condition) => condition.cluster === name && <Condition {...condition} />)}
        {waits.map(({ text, background }) => (
          <p class="wait">
            <span>{text}</span>
            {onKill && background && (
              <button type="button" aria-label={`Kill ${background}`} onClick={() => onKill(background)}>
                Kill
              </button>
            )}
          </p>
        ))}
        <ul class="txns" aria-label="Transactions">
          {txns.map((txn) => (
            <Txn
              key={txn.id}
              txn={txn}
              nowMs={(run.moments[at] as Moment).atMs}
              purpose={run.txns.find((span) => span.id === txn.id && span.cluster === name)?.purpose}
            />
          ))}
          {txnCount === 0 && <li class="aside">No open transactions</li>}
          {txnCount > txns.length && <li class="aside">and {txnCount - txns.length} more</li>}
        </ul>
        {databases.map((database) => (
          <Database key={database.name} database={database} cluster={name} other={other} world={world} />
        ))}
        {databases.length === 0 && <p class="empty">No databases yet</p>}
      </div>
      {children}
    </section>
  );
}

function Condition({ kind, text, detail }: ConditionView): VNode {
  return (
    <p class={`condition ${kind}`}>
      <b>{text}</b>
      {detail && `: ${detail}`}
    </p>
  );
}

function Txn({ txn, nowMs, purpose }: { txn: TxnView; nowMs: number; purpose?: string }): VNode {
  const { id, state, startedMs, isBeating, sourceTxnId, writes } = txn;
  const age = state === "open" && nowMs > startedMs ? ` for ${formatDuration(nowMs - startedMs)}` : "";
  const pulse = isBeating ? "heartbeating" : "no heartbeat";
  const facts = [
    [sourceTxnId === undefined && purpose, writes && `on ${writes}`].filter(Boolean).join(" "),
    sourceTxnId === undefined ? state === "open" && pulse : `replays the source's ${sourceTxnId}`,
  ];
  return (
    <li>
      <span class={`tag ${state === "open" ? "warn" : "bad"}`}>
        txn {id} {state}
        {age}
      </span>{" "}
      <span class="aside">{facts.filter(Boolean).join(" · ")}</span>
    </li>
  );
}
