// The bytes of Thrift's SASL transport: a handshake of status messages, and then a frame around each message.

/** The status byte that begins a message of the handshake. */
export const SASL = { start: 1, ok: 2, bad: 3, complete: 5 };

/** Puts the payload's length before it. */
export function frame(payload: Buffer): Buffer {
  const length = Buffer.allocUnsafe(4);
  length.writeUInt32BE(payload.length);
  return Buffer.concat([length, payload]);
}

export function saslMessage(status: number, text: string): Buffer {
  return Buffer.concat([Buffer.of(status), frame(Buffer.from(text))]);
}
