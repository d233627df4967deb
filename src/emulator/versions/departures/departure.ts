import type { VersionName } from "../versions.js";

/** One way in which a real build of Hive differs from the documented rules. */
export interface Departure {
  /** What an operator sees, in one sentence. */
  readonly symptom: string;
  /** The versions whose builds are known to have it. A bug that Hive has fixed has none. */
  readonly builds: readonly VersionName[];
  /** A quirk can be switched, and is on in `builds`. Any other departure is always on there, or not emulated. */
  readonly isQuirk: boolean;
  /**
   * Why an operator who heeds Hive's warnings cannot lose data, read a wrong row or be stuck by this quirk.
   * A quirk without such a reason is harmful.
   */
  readonly harmless?: string;
  /** What hivesim does without it. Absent if it follows from what is emulated, and has no switch. */
  readonly instead?: string;
  /** The rule of docs/emulated.md that it breaks. */
  readonly rule?: `${"A" | "E" | "U" | "R"}${number}`;
  /** What an operator can do. The quirk's bundled scenario runs it. Absent if none is known. */
  readonly remedy?: string;
  /** Whether it was seen on a running Hive or read in its source, and where. */
  readonly evidence: { readonly how: "run" | "read"; readonly where: string; readonly replay?: Replay };
}

/** A run on Apache Hive 4.0.1 that showed the departure. */
interface Replay {
  /** Its name in conformance/scenarios/faults/hive-4/. */
  readonly scenario: string;
  /** What a search for a report turned up, if anything. */
  readonly tracker?: string;
}

export function standingOf({ isQuirk, instead }: Departure): "quirk" | "always on" | "not emulated" {
  if (isQuirk) return "quirk";
  return instead === undefined ? "always on" : "not emulated";
}

export function pathOfReplay({ scenario }: Replay): string {
  return `conformance/scenarios/faults/hive-4/${scenario}.yaml`;
}

export function reportOf({ tracker }: Replay): string {
  return tracker ?? "No report found.";
}

/** The departures of one topic, by id. An id is public: scenarios and reports name it. */
export type Departures = Readonly<Record<string, Departure>>;
