// Two clusters side by side, the event log between them, and the invariants below.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { INVARIANTS } from "../../invariants/names.js";
import type { ClusterView, Moment, Picture } from "../../scenario/recording/recording.js";
import { ClusterPanel } from "./cluster-panel.js";
import { EventLog } from "./event-log.js";
import { type Cursor, countUpTo } from "./run.js";

interface StageProps extends Cursor {
  readonly onKill?: (name: string) => void;
  readonly footer?: (cluster: string) => ComponentChildren;
}

export function Stage({ run, at, onPick, onKill, footer }: StageProps): VNode {
  const picture = run.pictures[at] as Picture;
  const [chosen, choose] = useState<readonly (string | undefined)[]>([]);
  const { clusters, links } = picture;
  const latest = clusters.length > 2 ? links.findLast(({ from, to }) => from !== to) : undefined;
  const find = (name: string | undefined): ClusterView | undefined => clusters.find((found) => found.name === name);
  const left = find(chosen[0]) ?? find(latest?.from) ?? (clusters[0] as ClusterView);
  const right = find(chosen[1]) ?? find(latest?.to) ?? clusters[1];
  const names = [left.name, right?.name];
  const link = links.findLast(({ from, to }) => names.includes(from) && names.includes(to));

  const panel = (cluster: ClusterView, side: number): VNode => (
    <ClusterPanel
      cluster={cluster}
      picture={picture}
      other={names[1 - side]}
      nowMs={(run.moments[at] as Moment).atMs}
      spans={run.txns}
      onKill={onKill}
      title={
        clusters.length <= 2 ? (
          cluster.name
        ) : (
          <select
            aria-label={side === 0 ? "Cluster on the left" : "Cluster on the right"}
            value={cluster.name}
            onChange={({ currentTarget }) => choose(names.with(side, currentTarget.value))}
          >
            {clusters.map(({ name }) => (
              <option>{name}</option>
            ))}
          </select>
        )
      }
    >
      {footer?.(cluster.name)}
    </ClusterPanel>
  );
  return (
    <div class="stage">
      {panel(left, 0)}
      <EventLog run={run} at={at} cluster={find(link?.from) ?? left} link={link} onPick={onPick} />
      {right && panel(right, 1)}
    </div>
  );
}

export function Invariants({ run, at, onPick }: Cursor): VNode {
  const { moments, violations, jobs } = run;
  const past = violations.slice(0, countUpTo(violations, at));
  const hasLoaded = jobs.some(({ dump, first }) => dump !== undefined && first <= at);
  // `progress` is about many runs, and only the fuzzer checks it.
  const checked = Object.entries(INVARIANTS).filter(([name]) => name !== "progress");
  return (
    <ul class="invariants" aria-label="Invariants">
      <li class="label">Invariants</li>
      {checked.map(([name, promise]) => {
        const broken = past.findLast((index) => moments[index]?.violation?.invariant === name);
        const step = moments[broken ?? -1]?.step ?? 0;
        let [tone, sign, state] = ["good", "✓", "has held so far"];
        if (broken !== undefined) {
          [tone, sign, state] = [
            step === moments[at]?.step ? "bad now" : "bad",
            "✕",
            `was violated in step ${step + 1}`,
          ];
        } else if (!hasLoaded && name !== "stable-reads") [tone, sign, state] = ["idle", "·", "waits for a replica"];
        return (
          <li>
            <button
              type="button"
              class={`tag ${tone}`}
              title={`${promise}\nIt ${state}.`}
              aria-label={`${name} ${state}`}
              tabIndex={broken === undefined ? -1 : 0}
              onClick={() => onPick(broken ?? at)}
            >
              {sign} {name}
            </button>
          </li>
        );
      })}
    </ul>
  );
}
