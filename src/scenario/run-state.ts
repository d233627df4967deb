// What the steps of one run leave for later steps, besides the clusters themselves.
import type { Session } from "../emulator/hiveql/session.js";
import type { World } from "../emulator/world.js";
import type { Links } from "../invariants/links.js";
import type { BackgroundStep } from "./background-step.js";
import { type Scope, unknownName, unknownVariable } from "./check-steps.js";
import { columnIndex, type Row } from "./match-rows.js";
import { Mistake } from "./problem.js";
import type { Trap } from "./trap.js";

/** Something that a step made and later steps refer to: a background step, a stream, a policy. */
export interface Named {
  /** As in the `declares` and `refersTo` of actions. */
  readonly kind: string;
  /** For `status`. */
  state?(): string;
  /** For `kill`. */
  kill?(): void;
  /** For `${NAME.txn}`. */
  txnId?(): number | undefined;
}

/** Gives the text of a file beside the scenario. Throws an Error that says why it cannot. */
export type ReadFile = (path: string) => string;

export class RunState {
  readonly saved = new Map<string, { columns: readonly string[]; row: Row }>();
  readonly names = new Map<string, Named>();
  /** By `connectionKey`. */
  readonly sessions = new Map<string, Session>();
  /** All that are not yet settled, even if their name has been used again. */
  backgroundSteps: BackgroundStep[] = [];
  /** Faults that stood alone as a step. */
  readonly loneFaults: Trap[] = [];
  readonly clusterNames: readonly string[];
  /** `${i}` of the innermost repeat. */
  iteration: number | undefined;

  constructor(
    readonly world: World,
    readonly links: Links,
    private readonly vars: ReadonlyMap<string, string>,
    readonly readFile: ReadFile | undefined,
  ) {
    this.clusterNames = [...world.clusters.keys()];
  }

  get scope(): Scope {
    return { clusters: this.clusterNames, vars: this.vars, saved: this.saved.keys(), names: this.kinds() };
  }

  /** The thing with this name, which must be of one of these kinds. */
  named(name: string, kinds: readonly string[]): Named {
    const found = this.names.get(name);
    if (!found || !kinds.includes(found.kind)) throw new Mistake(unknownName(name, kinds, this.kinds()));
    return found;
  }

  readonly lookUp = (name: string, field: string | undefined): string | null => {
    if (name === "i" && field === undefined && this.iteration !== undefined) return String(this.iteration);
    const named = this.names.get(name);
    if (named && field === "txn") {
      const txnId = named.txnId?.();
      if (txnId === undefined) throw new Mistake(`"${name}" has not opened a transaction.`);
      return String(txnId);
    }
    const saved = this.saved.get(name);
    if (saved) return saved.row[field === undefined ? 0 : columnIndex(saved.columns, field)] ?? null;
    const value = field === undefined ? this.vars.get(name) : undefined;
    if (value === undefined) throw unknownVariable(name, field, this.vars, [...this.saved.keys()], named?.kind);
    return value;
  };

  private kinds(): Map<string, string> {
    return new Map([...this.names].map(([name, named]) => [name, named.kind]));
  }
}
