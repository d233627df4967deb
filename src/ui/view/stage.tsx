// Two clusters side by side, and the event log between them.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { ClusterView, LinkView, WorldView } from "../../scenario/record/recording.js";
import { ClusterPanel } from "./cluster-panel.js";
import { EventLog } from "./event-log.js";
import { mostTelling } from "./links.js";
import type { Cursor } from "./playback.js";

interface StageProps extends Cursor {
  readonly onKill?: (name: string) => void;
  readonly footer?: (cluster: string) => ComponentChildren;
}

export function Stage({ run, at, onPick, onKill, footer }: StageProps): VNode {
  const world = run.worldViews[at] as WorldView;
  const [chosen, choose] = useState<readonly (string | undefined)[]>([]);
  const [followed, follow] = useState<string>();
  const { clusters, links } = world;
  const linkAmong = (some: readonly LinkView[]): LinkView | undefined =>
    some.find(({ name }) => name === followed) ?? mostTelling(run, at, some);
  // Two clusters keep their sides, even when a failover turns their link round.
  const usual = clusters.length > 2 ? linkAmong(links.filter(({ from, to }) => from !== to)) : undefined;
  const find = (name: string | undefined): ClusterView | undefined => clusters.find((found) => found.name === name);
  const left = find(chosen[0]) ?? find(usual?.from) ?? (clusters[0] as ClusterView);
  const right = find(chosen[1]) ?? find(usual?.to) ?? clusters[1];
  const names = [left.name, right?.name];
  const incoming = links.filter(({ to }) => names.includes(to));
  const link = linkAmong(incoming.filter(({ from }) => names.includes(from))) ?? linkAmong(incoming);
  const onFollow = ({ name, from, to }: LinkView): void => {
    follow(name);
    if (clusters.length > 2) choose([from, from === to ? undefined : to]);
  };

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
      {/* If the clusters changed places under the user's hands, the rest of a statement would go to the page's keys. */}
      {footer && <div onInput={() => choose(names)}>{footer(cluster.name)}</div>}
    </ClusterPanel>
  );
  return (
    <div class="stage">
      {panel(left, 0)}
      <EventLog run={run} at={at} cluster={find(link?.from) ?? left} link={link} onPick={onPick} onFollow={onFollow} />
      {right && panel(right, 1)}
    </div>
  );
}
