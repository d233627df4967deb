// A server's side of TCLIService: from the bytes of a call to the bytes of its reply.
import thrift from "thrift";
import { Processor } from "./bindings.js";
import { CALL_LIMITS } from "./limits.js";
import { measureMessage, messageReader, messageWriter, ProtocolError } from "./message.js";

const { Thrift } = thrift;

/** Serves one method. A request's fields are null where the client left them out. */
export type Method = (request: never) => Promise<object>;

/** The length of the call that the bytes begin with, or undefined if they end before it does. */
export function measureCall(bytes: Buffer): number | undefined {
  return measureMessage(bytes, CALL_LIMITS);
}

/** Gives the reply to exactly one call. Rejects with a ProtocolError, or with what the method throws. */
export function answerCall(bytes: Buffer, methodOf: (name: string) => Method | undefined): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    if (measureCall(bytes) !== bytes.length) throw new ProtocolError("This is not one whole Thrift call.");
    const input = messageReader(bytes, CALL_LIMITS);
    const output = messageWriter(resolve);
    const { fname: name, mtype: messageType, rseqid: sequenceId } = input.readMessageBegin();
    if (messageType !== Thrift.MessageType.CALL) throw new ProtocolError("This Thrift message is not a call.");
    const method = methodOf(name);
    if (!method) return writeUnknownMethod(output, name, sequenceId);
    // The generated code hands a callback to a handler that has two parameters, and then catches none of its errors.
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

function writeUnknownMethod(output: thrift.TBinaryProtocol, name: string, sequenceId: number): void {
  const type = Thrift.TApplicationExceptionType.UNKNOWN_METHOD;
  const exception = new Thrift.TApplicationException(type, `Invalid method name: '${name}'`);
  output.writeMessageBegin(name, Thrift.MessageType.EXCEPTION, sequenceId);
  // Thrift writes the field `code` where it should write `type`. Clients fall back to older calls only on the right type.
  Object.assign(exception, { code: type }).write(output);
  output.writeMessageEnd();
  output.flush();
}
