// A source's event log, with how far it has been dumped and loaded for one replica. Below it is each replica's lag.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { matchesNamePattern } from "../../collections/wildcards.js";
import type { ClusterView, LinkView, WorldView } from "../../scenario/record/recording.js";
import { loadAt, standingOf } from "./links.js";
import { type Cursor, countUpTo, type Playback } from "./playback.js";
import { useScroll } from "./scroll.js";

interface LogProps extends Cursor {
  readonly cluster: ClusterView;
  /** The link whose progress is marked. */
  readonly link: LinkView | undefined;
  readonly onFollow: (link: LinkView) => void;
}

/** How many events are drawn on each side of the one that matters. */
const REACH = 40;
const MAX_LINKS = 50;

function statusOf({ clusters }: WorldView, link: LinkView | undefined): number {
  const replica = clusters.find(({ name }) => name === link?.to);
  return Number(replica?.databases.find(({ name }) => name === link?.into)?.status ?? 0);
}

function replayingAt(run: Playback, at: number, link: LinkView | undefined): number | undefined {
  const load = link && loadAt(run, at, link);
  for (let index = at; load && index > load.first; index--) {
    const { cluster, replaying } = run.moments[index] ?? {};
    if (cluster === load.cluster && replaying !== undefined) return replaying;
  }
  return undefined;
}

/** The moments at which the events were logged. A restored metastore gives ids out again, and the new events count. */
function logAt({ logs, moments }: Playback, at: number, cluster: string): number[] {
  const all = logs.get(cluster) ?? [];
  const idAt = (index: number | undefined): number => moments[index ?? -1]?.logged?.id ?? 0;
  const log: number[] = [];
  for (const index of all.slice(0, countUpTo(all, at))) {
    while (log.length > 0 && idAt(log.at(-1)) >= idAt(index)) log.pop();
    log.push(index);
  }
  return log;
}

export function EventLog({ run, at, cluster, link, onPick, onFollow }: LogProps): VNode {
  const world = run.worldViews[at] as WorldView;
  const log = logAt(run, at, cluster.name);
  const count = log.length;
  const [status, replaying] = [statusOf(world, link), replayingAt(run, at, link)];
  const dumped = run.jobs.findLast(
    ({ cluster: source, database = "", lastReplId, last = 0 }) =>
      source === cluster.name && lastReplId && last <= at && (!link || matchesNamePattern(link.database, database)),
  )?.lastReplId;
  // The user can look elsewhere in the log, until the cursor moves.
  const [sought, seek] = useState<{ at: number; id: number }>();
  // Ids count from 1 without gaps, so an event's id is its place in the log.
  const focus = Math.min((sought?.at === at ? sought.id : replaying) ?? count, count);
  const [start, end] = [Math.max(0, focus - REACH), Math.min(count, focus + REACH)];
  const list = useScroll<HTMLOListElement>(
    (box) => (box.querySelector<HTMLElement>("[data-focus]")?.offsetTop ?? 0) - box.clientHeight / 2,
    [cluster.name, focus, status, dumped, sought],
  );
  const more = (id: number, text: string): VNode => (
    <li>
      <button type="button" class="aside" onClick={() => seek({ at, id })}>
        {text}
      </button>
    </li>
  );

  return (
    <section class="card log" aria-label="Event log">
      <header>
        <h2>Event log</h2>
        <span class="aside" title={cluster.name}>
          of {cluster.name}
        </span>
      </header>
      <ol class="scroll" ref={list}>
        {start > 0 && more(start, `${start} earlier`)}
        {log.slice(start, end).map((index, offset) => {
          const { id = 0, type = "", database, subject = "" } = run.moments[index]?.logged ?? {};
          const isExpired = id < cluster.oldestEventId;
          let state = id <= status ? "loaded" : id === replaying ? "replaying" : "pending";
          if (link && database !== undefined && database !== link.database) state = "foreign";
          const about = state === "foreign" && subject !== database ? `${database}.${subject}` : subject;
          return (
            <li
              key={index}
              class={isExpired ? `${state} expired` : state}
              data-focus={start + offset + 1 === focus ? "" : undefined}
            >
              <button type="button" tabIndex={-1} title={`${type} ${about}`} onClick={() => onPick(index)}>
                <span class="id">{id}</span>
                <span class="type">{type.replace(/_EVENT$/, "")}</span>
                <span class="aside">{isExpired ? "expired" : about}</span>
              </button>
              {state === "replaying" && <p class="position replaying">▲ being replayed</p>}
              {id === status && <p class="position loaded">▲ {link?.database} loaded up to here</p>}
              {id === dumped && id !== status && <p class="position">▲ {link?.database} dumped up to here</p>}
            </li>
          );
        })}
        {end < count && more(end, `${count - end} later`)}
        {count === 0 && <li class="empty">No events yet</li>}
      </ol>
      {world.links.length > 0 && (
        <footer>
          {world.links.slice(0, MAX_LINKS).map((each) => (
            <button
              key={each.name}
              type="button"
              class={standingOf(each).tone}
              title="Show how far it is loaded"
              aria-pressed={each.name === link?.name}
              onClick={() => {
                onFollow(each);
                seek({ at, id: statusOf(world, each) });
              }}
            >
              <span>
                {each.database}: {each.from} → {each.to}
                {each.into !== each.database && `.${each.into}`}
              </span>
              <b>{standingOf(each).text}</b>
            </button>
          ))}
        </footer>
      )}
    </section>
  );
}
