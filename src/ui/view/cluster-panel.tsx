// One cluster at one moment: what waits, its transactions, and its tables with their rows and folders.
import type { ComponentChildren, VNode } from "preact";
import type {
  ClusterView,
  DatabaseView,
  DifferenceView,
  FolderView,
  Moment,
  TableView,
  TxnView,
  WorldView,
} from "../../scenario/record/recording.js";
import { formatDuration } from "../../sim/duration.js";
import { laneOf, type Playback } from "./playback.js";
import { Rows } from "./rows.js";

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

/** In a database with more tables than this, a table is collapsed unless it differs from its copy. */
const USUAL_OPEN_TABLES = 6;
const MAX_OPEN_TABLES = 12;
const MAX_TABLES = 100;

const SIGNS: Record<FolderView["state"], string> = { read: "✓", open: "◌", aborted: "✕", obsolete: "–", unknown: "?" };

export function ClusterPanel({ run, at, cluster, other, title, onKill, children }: PanelProps): VNode {
  const world = run.worldViews[at] as WorldView;
  const { name, version, isRunning, databases, txns, txnCount } = cluster;
  const waits = world.waits.filter((wait) => (wait.cluster ?? world.clusters[0]?.name) === name);
  return (
    <section class="card cluster" aria-label={`Cluster ${name}`} data-lane={laneOf(run, name)}>
      <header>
        <h2>{title}</h2>
        {!isRunning && <span class="tag bad">stopped</span>}
        <span class="aside">{version}</span>
      </header>
      <div class="scroll">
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

interface DatabaseProps extends Pick<PanelProps, "other"> {
  readonly world: WorldView;
  readonly database: DatabaseView;
  readonly cluster: string;
}

function Database({ database: { name, status, tables }, cluster, other, world }: DatabaseProps): VNode {
  const incoming = world.links.findLast(({ to, into }) => to === cluster && into === name);
  const outgoing = world.links.findLast(
    ({ from, database, to }) => from === cluster && database === name && to === other,
  );
  // In the middle of a chain, a database is both a replica and a source. It is compared with the other panel's cluster.
  const link = outgoing ?? incoming;
  const isReplica = link !== undefined && link === incoming;
  const differences = new Map(link?.differences.map((difference) => [difference.name, difference]));
  const names = new Set(tables.map((table) => table.name));
  const absent = isReplica ? [...differences.keys()].filter((table) => !names.has(table)) : [];
  const differing = tables.filter((table) => differences.has(table.name));
  const shown = tables.length <= MAX_TABLES ? tables : [...new Set([...differing, ...tables])].slice(0, MAX_TABLES);
  const unfolded = new Set(
    [...differing, ...tables].slice(0, Math.min(USUAL_OPEN_TABLES + differing.length, MAX_OPEN_TABLES)),
  );
  return (
    <div class="database">
      <h3>
        <span>{name}</span>
        {(status ?? incoming) && <span class="tag status">REPL STATUS {status ?? "none"}</span>}
        {isReplica && differences.size === 0 && <span class="tag good">same as {link.from}</span>}
      </h3>
      {shown.map((table) => (
        <Table
          key={table.name}
          table={table}
          difference={differences.get(table.name)}
          isReplica={isReplica}
          isOpen={unfolded.has(table)}
        />
      ))}
      {tables.length > shown.length && <p class="aside">and {tables.length - shown.length} more tables</p>}
      {absent.slice(0, MAX_TABLES).map((table) => (
        <p class="table absent">
          <b>{table}</b> is not here yet
        </p>
      ))}
    </div>
  );
}

interface TableProps {
  readonly table: TableView;
  readonly difference: DifferenceView | undefined;
  readonly isReplica: boolean;
  readonly isOpen: boolean;
}

function Table({ table, difference, isReplica, isOpen }: TableProps): VNode {
  const { name, kind, columns, rows, rowCount, error, folders, folderCount } = table;
  return (
    <details class={difference ? "table differs" : "table"} open={isOpen}>
      <summary>
        <b>{name}</b> <span class="aside">{kind}</span>
        {difference && <span class="tag differs">{isReplica ? difference.predicate : "differs on replica"}</span>}
      </summary>
      {error && <p class="error">{error}</p>}
      {kind !== "view" && (
        <Rows
          columns={columns}
          rows={rows}
          rowCount={rowCount}
          marked={isReplica ? difference?.unexpected : difference?.missing}
          mark={isReplica ? "extra" : "ahead"}
          missing={isReplica ? difference?.missing : undefined}
          beside={difference?.unexpected}
        />
      )}
      <ul class="folders" aria-label="Folders and files">
        {folderCount > folders.length && <li class="aside">{folderCount - folders.length} earlier, then</li>}
        {folders.map(({ name, state, why, files }) => (
          <li key={name} class={state} title={files}>
            <span class="sign" aria-hidden="true">
              {SIGNS[state]}
            </span>
            <code>{name}</code>
            <span class="why">{state === "read" ? `read${why ? `, ${why}` : ""}` : `not read: ${why}`}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}
