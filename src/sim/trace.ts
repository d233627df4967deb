import type { FaultKind } from "./failpoint.js";

/**
 * Every kind of trace event, by its `type`. Each layer declares its own by augmenting this
 * interface, so the kernel stays ignorant of Hive and a renderer's switch is still exhaustive.
 */
export interface TraceEvents {
  point: { point: string; table?: string; detail?: string };
  held: { point: string };
  fault: { point: string; kind: FaultKind };
  killed: { reason: string };
  waiting: { waitsFor: string };
}

export type TracePayload = {
  [K in keyof TraceEvents]: { readonly type: K } & Readonly<TraceEvents[K]>;
}[keyof TraceEvents];

interface TraceOrigin {
  /** Virtual time since the run began. */
  readonly atMs: number;
  readonly cluster?: string;
  /** The id of the process that caused the event. */
  readonly process?: number;
}

export type TraceEvent = TraceOrigin & TracePayload;

export type TraceListener = (event: TraceEvent) => void;
