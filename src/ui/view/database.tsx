// One database at one moment: how it stands as a replica, and its tables with their rows and folders.
import type { VNode } from "preact";
import type {
  DatabaseView,
  DifferenceView,
  FolderView,
  TableView,
  WorldView,
} from "../../scenario/record/recording.js";
import { standingOf } from "./links.js";
import { Rows } from "./rows.js";

/** In a database with more tables than this, a table is collapsed unless it differs from its copy. */
const USUAL_OPEN_TABLES = 6;
const MAX_OPEN_TABLES = 12;
const MAX_TABLES = 100;

const SIGNS: Record<FolderView["state"], string> = { read: "✓", open: "◌", aborted: "✕", obsolete: "–", unknown: "?" };

interface DatabaseProps {
  /** The cluster in the other panel. */
  readonly other: string | undefined;
  readonly world: WorldView;
  readonly database: DatabaseView;
  readonly cluster: string;
}

export function Database({ database: { name, status, tables }, cluster, other, world }: DatabaseProps): VNode {
  const incoming = world.links.findLast(({ to, into }) => to === cluster && into === name);
  const outgoing = world.links.findLast(
    ({ from, database, to }) => from === cluster && database === name && to === other,
  );
  // In the middle of a chain, a database is both a replica and a source. It is compared with the other panel's cluster.
  const link = outgoing ?? incoming;
  const isReplica = link !== undefined && link === incoming;
  const differences = new Map(link?.differences.map((difference) => [difference.name, difference]));
  const names = new Set(tables.map((table) => table.name));
  const absent = isReplica ? link.differences.filter((table) => !names.has(table.name)) : [];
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
      </h3>
      {incoming && (
        <p class="standing aside">
          Compared with {incoming.database} on {incoming.from}:{" "}
          <b class={standingOf(incoming).tone}>{standingOf(incoming).text}</b>
        </p>
      )}
      {shown.map((table) => (
        <Table
          key={table.name}
          table={table}
          difference={differences.get(table.name)}
          replica={isReplica ? undefined : link?.to}
          isOpen={unfolded.has(table)}
        />
      ))}
      {tables.length > shown.length && <p class="aside">and {tables.length - shown.length} more tables</p>}
      {absent.slice(0, MAX_TABLES).map((table) => (
        <p class={`table absent ${table.isOutOfScope ? "warn" : "differs"}`}>
          <b>{table.name}</b> {table.isOutOfScope ? "is out of scope" : "is not here yet"}
        </p>
      ))}
    </div>
  );
}

interface TableProps {
  readonly table: TableView;
  readonly difference: DifferenceView | undefined;
  /** If the table is the original: the cluster that has its copy. */
  readonly replica: string | undefined;
  readonly isOpen: boolean;
}

function Table({ table, difference, replica, isOpen }: TableProps): VNode {
  const { name, kind, columns, rows, rowCount, error, folders, folderCount } = table;
  const isReplica = replica === undefined;
  const scope = difference?.isOutOfScope ? "out of scope" : undefined;
  const remark = isReplica
    ? [scope, difference?.predicate].filter(Boolean).join(": ")
    : scope
      ? `${scope} for ${replica}`
      : `differs on ${replica}`;
  const tone = scope ? "warn" : "differs";
  return (
    <details class={difference ? `table ${tone}` : "table"} open={isOpen}>
      <summary>
        <b>{name}</b> <span class="aside">{kind}</span>
        {difference && <span class={`tag ${tone}`}>{remark}</span>}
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
