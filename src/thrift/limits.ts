// Bounds on what the other end of a connection can ask for.

export interface MessageLimits {
  readonly maxBytes: number;
  /** A message without a frame is scanned again whenever more of it arrives. This bounds the work of one scan. */
  readonly maxValues: number;
}

/** No real request comes near either figure. */
export const CALL_LIMITS: MessageLimits = { maxBytes: 8 * 1024 * 1024, maxValues: 100_000 };

/** A reply holds a page of rows, which may be of any size. */
export const REPLY_LIMITS: MessageLimits = { maxBytes: Number.POSITIVE_INFINITY, maxValues: Number.POSITIVE_INFINITY };

/** Node fires a timer that is longer than this at once, and a call may have any timeout. */
export const MAX_TIMER_MS = 2 ** 31 - 1;
