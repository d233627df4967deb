// Where in a run something can be done. The page asks too, to know what to offer.
import type { Moment, Recording } from "../../scenario/record/recording.js";

/** The first moment from `at` on, within its step, that passes the test. */
export function nextInStep({ moments }: Recording, at: number, test: (moment: Moment) => boolean): number | undefined {
  for (let index = at; moments[index]?.step === moments[at]?.step && index < moments.length; index++) {
    // What is held at a point has not passed it: it goes on, or is killed, in a later step.
    if (test(moments[index] as Moment) && moments[index + 1]?.type !== "held") return index;
  }
  return undefined;
}

/** The point at which a crash would hit: this one, or the step's next. */
export function crashSpot(recording: Recording, at: number): number | undefined {
  const spot = nextInStep(recording, at, ({ point }) => point !== undefined);
  return spot !== undefined && recording.moments[spot + 1]?.type !== "fault" ? spot : undefined;
}
