// What can go wrong with a live run besides Hive's own errors. No `error` in a scenario accepts either.

/** A server cannot be reached or understood, or the run cannot start. The message is all that a user needs. */
export class LiveError extends Error {
  override readonly name = "LiveError";
}

/** A statement was not sent, because it could harm what the run did not create. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  /** `reason` says what the statement does, and begins with a verb: "changes the database default". */
  constructor(readonly reason: string) {
    super(`A live run does not send this statement, as it ${reason}.`);
  }
}
