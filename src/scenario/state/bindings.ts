// The names of one run: its variables, saved rows, and what its steps have made. No cluster is needed for them.
import { columnIndex, type SavedRows } from "../expect/match-rows.js";
import { either, Mistake, unknown } from "../format/problem.js";
import { unknownVariable } from "../format/variables.js";

export const BACKGROUND_STEP = "background step";

/** Something that a step made and later steps refer to: a background step, a stream, a policy. */
export interface Named {
  /** The same word that actions give in `declares` and `refersTo`. */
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

/** The kind of each background step, stream and policy, by name. */
type Kinds = ReadonlyMap<string, Pick<Named, "kind">>;

/** The names that exist before a step. */
export interface KnownNames {
  readonly clusters: readonly string[];
  readonly vars: ReadonlyMap<string, string>;
  readonly saved?: ReadonlyMap<string, unknown>;
  readonly names?: Kinds;
}

export class Bindings {
  readonly saved: SavedRows = new Map();
  readonly names = new Map<string, Named>();
  /** `${i}` of the innermost repeat. */
  iteration: number | undefined;

  constructor(
    readonly clusterNames: readonly string[],
    private readonly vars: ReadonlyMap<string, string>,
    readonly readFile: ReadFile | undefined,
  ) {}

  get scope(): KnownNames {
    return { clusters: this.clusterNames, vars: this.vars, saved: this.saved, names: this.names };
  }

  /** The thing with this name, which must be of one of these kinds. */
  named(name: string, kinds: readonly string[]): Named {
    const found = this.names.get(name);
    if (!found || !kinds.includes(found.kind)) throw new Mistake(unknownName(name, kinds, this.names));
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
}

export function unknownName(name: string, kinds: readonly string[], names: Kinds): string {
  const other = names.get(name);
  if (other) return `"${name}" is a ${other.kind}, not a ${either(kinds)}.`;
  const fitting = [...names].filter(([, { kind }]) => kinds.includes(kind)).map(([known]) => known);
  return unknown(either(kinds), name, fitting);
}
