// Two clusters side by side, and the event log between them.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { ClusterView, WorldView } from "../../scenario/record/recording.js";
import { ClusterPanel } from "./cluster-panel.js";
import { EventLog } from "./event-log.js";
import type { Cursor } from "./playback.js";

interface StageProps extends Cursor {
  readonly onKill?: (name: string) => void;
  readonly footer?: (cluster: string) => ComponentChildren;
}

export function Stage({ run, at, onPick, onKill, footer }: StageProps): VNode {
  const world = run.worldViews[at] as WorldView;
  const [chosen, choose] = useState<readonly (string | undefined)[]>([]);
  const { clusters, links } = world;
  const latest = clusters.length > 2 ? links.findLast(({ from, to }) => from !== to) : undefined;
  const find = (name: string | undefined): ClusterView | undefined => clusters.find((found) => found.name === name);
  const left = find(chosen[0]) ?? find(latest?.from) ?? (clusters[0] as ClusterView);
  const right = find(chosen[1]) ?? find(latest?.to) ?? clusters[1];
  const names = [left.name, right?.name];
  const link = links.findLast(({ from, to }) => names.includes(from) && names.includes(to));

  const panel = (cluster: ClusterView, side: number): VNode => (
    <ClusterPanel
      cluster={cluster}
      run={run}
      at={at}
      other={names[1 - side]}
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
