// The source's event log, with how far it has been dumped and loaded.
import type { VNode } from "preact";
import type { ClusterView, LinkView, WorldView } from "../../scenario/record/recording.js";
import { type Cursor, countUpTo } from "./playback.js";
import { useScroll } from "./scroll.js";

interface LogProps extends Cursor {
  readonly cluster: ClusterView;
  readonly link: LinkView | undefined;
}

/** How many events are drawn on each side of the one that matters. */
const REACH = 40;

export function EventLog({ run, at, cluster, link, onPick }: LogProps): VNode {
  const log = run.logs.get(cluster.name) ?? [];
  const count = countUpTo(log, at);
  const replica = (run.worldViews[at] as WorldView).clusters.find(({ name }) => name === link?.to);
  const status = Number(replica?.databases.find(({ name }) => name === link?.into)?.status ?? 0);
  const dumped = run.jobs.findLast((job) => job.cluster === cluster.name && job.lastReplId && (job.last ?? 0) <= at);
  const load = run.jobs.findLast((job) => job.action === "load" && job.cluster === link?.to && job.first <= at);
  const isLoading = load !== undefined && at < (load.last ?? Number.POSITIVE_INFINITY);
  let replaying: number | undefined;
  for (let index = at; isLoading && index > load.first && replaying === undefined; index--) {
    if (run.moments[index]?.cluster === load.cluster) replaying = run.moments[index]?.replaying;
  }
  // Ids count from 1 without gaps, so an event's id is its place in the log.
  const focus = Math.min(replaying ?? count, count);
  const [start, end] = [Math.max(0, focus - REACH), Math.min(count, focus + REACH)];

  const list = useScroll<HTMLOListElement>(
    (box) => (box.querySelector<HTMLElement>("[data-focus]")?.offsetTop ?? 0) - box.clientHeight / 2,
    [cluster.name, focus, status, dumped],
  );

  return (
    <section class="card log" aria-label="Event log">
      <header>
        <h2>Event log</h2>
        <span class="aside">of {cluster.name}</span>
      </header>
      <ol class="scroll" ref={list}>
        {start > 0 && <li class="aside">{start} earlier</li>}
        {log.slice(start, end).map((index) => {
          const { id = 0, type = "", subject = "" } = run.moments[index]?.logged ?? {};
          const isExpired = id < cluster.oldestEventId;
          const state = id === replaying && id > status ? "replaying" : id <= status ? "loaded" : "pending";
          return (
            <li key={id} class={isExpired ? `${state} expired` : state} data-focus={id === focus ? "" : undefined}>
              <button type="button" tabIndex={-1} title={`${type} ${subject}`} onClick={() => onPick(index)}>
                <span class="id">{id}</span>
                <span class="type">{type.replace(/_EVENT$/, "")}</span>
                <span class="aside">{isExpired ? "expired" : subject}</span>
              </button>
              {state === "replaying" && <p class="position replaying">▲ being replayed</p>}
              {id === status && <p class="position loaded">▲ loaded up to here</p>}
              {id === dumped?.lastReplId && id !== status && <p class="position">▲ dumped up to here</p>}
            </li>
          );
        })}
        {end < count && <li class="aside">{count - end} later</li>}
        {count === 0 && <li class="empty">No events yet</li>}
      </ol>
      {link && (
        <footer class="aside">
          {link.to} has {status} of {count}
        </footer>
      )}
    </section>
  );
}
