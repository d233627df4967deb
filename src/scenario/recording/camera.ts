// Takes pictures of a world. It only looks: it opens no transaction and reads through the inspector.
import type { World } from "../../emulator/world.js";
import { describeDifference, kindOfDifference } from "../../invariants/difference.js";
import type { TablePicture } from "../../invariants/picture.js";
import type { Process } from "../../sim/process.js";
import type { TraceEvent } from "../../sim/trace.js";
import { ClusterCamera } from "./cluster-camera.js";
import type { DifferenceView, LinkView, Picture, WaitView } from "./recording.js";

/** The name of a foreground step's process. A background step's has its `as`. */
export const FOREGROUND = "the step";

const MAX_DIFFERING_ROWS = 20;
const MAX_WAITS = 12;

type Route = Omit<LinkView, "name" | "differences">;

interface Comparison {
  /** Of both tables. */
  readonly stamp: string;
  readonly difference: DifferenceView | undefined;
}

export function rootOf(process: Process): Process {
  return process.parent ? rootOf(process.parent) : process;
}

export class Camera {
  private readonly clusters: ReadonlyMap<string, ClusterCamera>;
  private readonly links = new Map<string, { route: Route; comparisons: Map<string, Comparison> }>();

  constructor(private readonly world: World) {
    this.clusters = new Map([...world.clusters].map(([name, cluster]) => [name, new ClusterCamera(cluster)]));
  }

  /** From now on the two databases are compared. The latest link comes last. */
  link(route: Route): void {
    this.unlink(route.to, route.into);
    this.links.set(`${route.to}.${route.into}`, { route, comparisons: new Map() });
  }

  unlink(cluster: string, database: string): void {
    this.links.delete(`${cluster}.${database}`);
  }

  /** `event` is the one that is being told, if any. */
  take(event?: TraceEvent): Picture {
    return {
      clusters: [...this.clusters.values()].map((camera) => camera.take()),
      links: [...this.links].map(([name, { route, comparisons }]) => ({
        name,
        ...route,
        differences: this.compare(route, comparisons),
      })),
      waits: this.waits(event),
    };
  }

  private compare({ from, database, to, into }: Route, comparisons: Map<string, Comparison>): DifferenceView[] {
    const [source, replica] = [this.clusters.get(from)?.tablesOf(database), this.clusters.get(to)?.tablesOf(into)];
    return [...new Set([...(source?.keys() ?? []), ...(replica?.keys() ?? [])])].flatMap((name) => {
      const [expected, actual] = [source?.get(name), replica?.get(name)];
      let comparison = comparisons.get(name);
      const stamp = `${stampOf(expected)} ${stampOf(actual)}`;
      if (comparison?.stamp !== stamp) {
        comparison = { stamp, difference: differenceOf(name, expected, actual) };
        comparisons.set(name, comparison);
      }
      return comparison.difference ?? [];
    });
  }

  private waits(event: TraceEvent | undefined): WaitView[] {
    const { live } = this.world.sim;
    const parents = new Set(live.map(({ parent }) => parent));
    const waits = live.flatMap((process) => {
      // The scheduler tells of a hold or a wait just before it changes the process.
      const told = event?.process === process.id ? event : undefined;
      const heldAt = told?.type === "held" ? told.point : process.heldAt?.name;
      let waitsFor = process.state === "waiting" && !parents.has(process) ? process.waitsFor : undefined;
      if (told?.type === "waiting") waitsFor = told.waitsFor;
      if (heldAt === undefined && waitsFor === undefined) return [];
      const root = rootOf(process);
      return {
        id: process.id,
        cluster: process.host,
        text: `${root.name} ${heldAt === undefined ? `waits for ${waitsFor}` : `is held at ${heldAt}`}`,
        background: root.daemon || root.name === FOREGROUND ? undefined : root.name,
      };
    });
    return waits.slice(0, MAX_WAITS);
  }
}

function stampOf(table: TablePicture | undefined): string {
  return table ? `${table.rowsFingerprint} ${table.partitionsFingerprint} ${table.columns}` : "";
}

function differenceOf(name: string, expected?: TablePicture, actual?: TablePicture): DifferenceView | undefined {
  const kind = kindOfDifference(expected, actual);
  if (!kind) return undefined;
  const { predicate, rows } = describeDifference(kind, expected, actual);
  return {
    name,
    predicate,
    missing: rows?.missing.slice(0, MAX_DIFFERING_ROWS) ?? [],
    unexpected: rows?.unexpected.slice(0, MAX_DIFFERING_ROWS) ?? [],
  };
}
