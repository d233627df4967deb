// TCLIService's requests and replies as bytes. Apache Thrift and the generated bindings do the encoding.
import hiveDriver from "hive-driver";
import thrift from "thrift";
import { MAX_REQUEST_BYTES } from "../http.js";

const { Thrift, TBinaryProtocol, TBufferedTransport, TFramedTransport } = thrift;
const { Processor } = hiveDriver.thrift.TCLIService;

/** TCLIService's enums, by name. */
export const ENUMS: Record<
  "TTypeId" | "TOperationState" | "TOperationType" | "TGetInfoType" | "TFetchOrientation" | "TStatusCode",
  Record<string, number>
> = hiveDriver.thrift.TCLIService_types;

/** Far more values than any request has. It bounds the work of looking for the end of an unframed one. */
const MAX_READS = 100_000;

/** Node fires a longer timer at once, and a call may ask for any timeout. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

/** Bytes that no client sends. */
export class ProtocolError extends Error {
  override readonly name = "ProtocolError";
}

/** The server's process has died, so the call gets no reply. */
export class ConnectionLost extends Error {
  override readonly name = "ConnectionLost";
}

/** Serves one method. A request's fields are null where the client left them out. */
export type Method = (request: never) => Promise<object>;

const INCOMPLETE = Symbol("incomplete");

class BoundedInput extends TFramedTransport {
  declare readonly inBuf: Buffer;
  declare readonly readPos: number;
  private reads = 0;

  override ensureAvailable(length: number): void {
    const end = this.readPos + length;
    if (end > MAX_REQUEST_BYTES || ++this.reads > MAX_READS) throw new ProtocolError("The request is too large.");
    if (end > this.inBuf.length) throw INCOMPLETE;
  }
}

class Output extends TBinaryProtocol {
  /** The runtime finds the exponent with a logarithm, which is wrong just below a power of two. */
  override writeDouble(value: number): void {
    const bytes = Buffer.allocUnsafe(8);
    bytes.writeDoubleBE(value);
    this.getTransport().write(bytes);
  }
}

/** The length of the call that the bytes begin with, or undefined if they end before it does. */
export function measureCall(bytes: Buffer): number | undefined {
  const transport = new BoundedInput(bytes);
  const input = new TBinaryProtocol(transport, true);
  try {
    if (input.readMessageBegin().mtype !== Thrift.MessageType.CALL) throw new Error("It is not a call.");
    input.skip(Thrift.Type.STRUCT);
    return transport.readPos;
  } catch (error) {
    if (error === INCOMPLETE) return undefined;
    throw new ProtocolError(`This is not a Thrift call: ${(error as Error).message}`);
  }
}

/** Gives the reply to exactly one call. Rejects with a ProtocolError, or with what the method throws. */
export function answerCall(bytes: Buffer, methodOf: (name: string) => Method | undefined): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    if (measureCall(bytes) !== bytes.length) throw new ProtocolError("This is not one whole Thrift call.");
    const input = new TBinaryProtocol(new BoundedInput(bytes), true);
    const output = new Output(new TBufferedTransport(undefined, (reply) => resolve(reply as Buffer)));
    const { fname: name, rseqid: sequenceId } = input.readMessageBegin();
    const method = methodOf(name);
    if (!method) return writeUnknownMethod(output, name, sequenceId);
    // With two parameters, the generated code takes a callback, and leaves errors to us.
    const serve = (request: object | null, reply: (error: null, response: object) => void): void => {
      if (!request) throw new Error("It has no request.");
      method(request as never)
        .then((response) => reply(null, response))
        .catch(reject);
    };
    try {
      new Processor({ [name]: serve })[`process_${name}`](sequenceId, input, output);
    } catch (error) {
      throw new ProtocolError(`This is not a call of ${name}: ${(error as Error).message}`);
    }
  });
}

function writeUnknownMethod(output: Output, name: string, sequenceId: number): void {
  const type = Thrift.TApplicationExceptionType.UNKNOWN_METHOD;
  const exception = new Thrift.TApplicationException(type, `Invalid method name: '${name}'`);
  output.writeMessageBegin(name, Thrift.MessageType.EXCEPTION, sequenceId);
  // The runtime writes `code` where it should write `type`, and clients fall back only on the right type.
  Object.assign(exception, { code: type }).write(output);
  output.writeMessageEnd();
  output.flush();
}

export function toInt64(value: bigint | number): thrift.Int64 {
  const bytes = Buffer.allocUnsafe(8);
  bytes.writeBigInt64BE(BigInt(value));
  return new thrift.Int64(bytes);
}

export function fromInt64(value: thrift.Int64 | number | null): number {
  return typeof value === "object" && value !== null ? value.toNumber(true) : (value ?? 0);
}
