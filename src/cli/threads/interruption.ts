/** Every task of a worker thread has this. It is shared memory, because a busy thread reads no messages. */
export interface Interruptible {
  readonly interruption: Int32Array;
}

export function isInterrupted({ interruption }: Interruptible): boolean {
  return Atomics.load(interruption, 0) === 1;
}
