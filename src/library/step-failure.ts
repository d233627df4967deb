import { abridge } from "../collections/abridge.js";

/** A step failed, or was refused, or broke an expectation or an invariant. */
export class StepFailure extends Error {
  override readonly name: string = "StepFailure";
  /** Hive's error code, if the step failed with one. */
  readonly code: number | undefined;

  constructor(message: string, code?: number) {
    super(abridge(message));
    this.code = code;
  }
}
