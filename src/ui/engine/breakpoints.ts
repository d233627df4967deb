// The moments at which a user can pause or crash a run. The page uses this too, to know which buttons to enable.
import type { Moment, Recording } from "../../scenario/record/recording.js";

/** The first moment from `at` on, within its step, that passes the test. */
export function nextInStep({ moments }: Recording, at: number, test: (moment: Moment) => boolean): number | undefined {
  for (let index = at; moments[index]?.step === moments[at]?.step && index < moments.length; index++) {
    // A process that is held at a point has not passed it. It goes on, or is killed, in a later step.
    if (test(moments[index] as Moment) && moments[index + 1]?.type !== "held") return index;
  }
  return undefined;
}

/** The point at which a crash would hit: this one, or the step's next. */
export function crashBreakpoint(recording: Recording, at: number): number | undefined {
  const breakpoint = nextInStep(recording, at, ({ point }) => point !== undefined);
  return breakpoint !== undefined && recording.moments[breakpoint + 1]?.type !== "fault" ? breakpoint : undefined;
}
