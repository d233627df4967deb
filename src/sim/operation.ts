// Everything that takes more than one atomic change is an Operation: a generator that yields
// wherever a fault or another process may cut in, and whenever it has to wait.
//
//   function* copy(file) {
//     yield point("load.copy-file", { table: "orders" });
//     target.write(file);
//     yield sleep(200, "the next copy attempt");
//   }

export interface PointContext {
  readonly table?: string;
  /** What is about to happen, for a reader: a file, a partition, an event. */
  readonly detail?: string;
}

export interface Point extends PointContext {
  readonly kind: "point";
  readonly name: string;
}

interface Sleep {
  readonly kind: "sleep";
  readonly durationMs: number;
  readonly waitsFor: string;
}

interface Block {
  readonly kind: "block";
  readonly until: () => boolean;
  readonly waitsFor: string;
}

export type Suspension = Point | Sleep | Block;

export type Operation<T = void> = Generator<Suspension, T, void>;

export function sleep(durationMs: number, waitsFor: string): Suspension {
  return { kind: "sleep", durationMs, waitsFor };
}

/** Waits until another process has made `until` true. `until` must change nothing. */
export function block(until: () => boolean, waitsFor: string): Suspension {
  return { kind: "block", until, waitsFor };
}

/** Makes an operation of work that is one atomic change. */
// biome-ignore lint/correctness/useYield: an atomic operation has nowhere to be interrupted
export function* atomically<T>(work: () => T): Operation<T> {
  return work();
}

/** Runs an operation, and converts its result. */
export function* mapped<T, U>(operation: Operation<T>, convert: (value: T) => U): Operation<U> {
  return convert(yield* operation);
}

/** Each layer exports this as `point`, narrowed to the names of its own points. */
export function pointAt(name: string, context?: PointContext): Point {
  return { kind: "point", name, table: context?.table, detail: context?.detail };
}
