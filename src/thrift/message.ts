// Reads and writes one message of Thrift's binary protocol in memory. The sockets are the caller's.
import thrift from "thrift";
import type { MessageLimits } from "./limits.js";

const { Thrift, TBinaryProtocol, TBufferedTransport, TFramedTransport } = thrift;

/** The other end sent bytes that no Hive client or server sends. */
export class ProtocolError extends Error {
  override readonly name = "ProtocolError";
}

const INCOMPLETE = Symbol("incomplete");

/** Of Thrift's transports, only the framed one reads from a given buffer. It expects no frame header there. */
class BoundedInput extends TFramedTransport {
  /** Every Thrift transport has this method, but @types/thrift leaves it out. */
  declare borrow: () => { readIndex: number; writeIndex: number };
  private valuesRead = 0;

  constructor(
    bytes: Buffer,
    private readonly limits: MessageLimits,
  ) {
    super(bytes);
  }

  override ensureAvailable(length: number): void {
    const { readIndex, writeIndex } = this.borrow();
    const { maxBytes, maxValues } = this.limits;
    if (readIndex + length > maxBytes || ++this.valuesRead > maxValues) throw new Error("It is too large.");
    if (readIndex + length > writeIndex) throw INCOMPLETE;
  }
}

class ExactOutput extends TBinaryProtocol {
  /** Thrift finds the exponent with a logarithm, which is wrong just below a power of two. */
  override writeDouble(value: number): void {
    const bytes = Buffer.allocUnsafe(8);
    bytes.writeDoubleBE(value);
    this.getTransport().write(bytes);
  }
}

export function messageReader(bytes: Buffer, limits: MessageLimits): thrift.TBinaryProtocol {
  return new TBinaryProtocol(new BoundedInput(bytes, limits), true);
}

/** `onMessage` gets the bytes when the writer is flushed. */
export function messageWriter(onMessage: (bytes: Buffer) => void): thrift.TBinaryProtocol {
  return new ExactOutput(new TBufferedTransport(undefined, (bytes) => onMessage(bytes as Buffer)));
}

/**
 * The length of the message that the bytes begin with, or undefined if they end before it does.
 * Throws a ProtocolError if the message is malformed, past a limit, or nested deeper than the 64 levels that Thrift skips.
 */
export function measureMessage(bytes: Buffer, limits: MessageLimits): number | undefined {
  const transport = new BoundedInput(bytes, limits);
  const input = new TBinaryProtocol(transport, true);
  try {
    input.readMessageBegin();
    input.skip(Thrift.Type.STRUCT);
    return transport.borrow().readIndex;
  } catch (error) {
    if (error === INCOMPLETE) return undefined;
    throw new ProtocolError(`This is not a Thrift message: ${(error as Error).message}`);
  }
}
