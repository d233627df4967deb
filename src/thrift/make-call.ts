// A client's side of TCLIService: from a request to the bytes of a call, and from the bytes of its reply to a response.
import thrift from "thrift";
import { Client } from "./bindings.js";
import { REPLY_LIMITS } from "./limits.js";
import { measureMessage, messageReader, messageWriter, ProtocolError } from "./message.js";

/** The length of the reply that the bytes begin with, or undefined if they end before it does. */
export function measureReply(bytes: Buffer): number | undefined {
  try {
    return measureMessage(bytes, REPLY_LIMITS);
  } catch (cause) {
    throw new ProtocolError("its answer is not Thrift", { cause });
  }
}

/** `exchange` sends the call and gives the reply. The message of an error is a clause about the server: "it did not ...". */
export async function makeCall<T>(
  method: string,
  request: object,
  exchange: (call: Buffer) => Promise<Buffer>,
): Promise<T> {
  const sent: Buffer[] = [];
  const client = new Client(messageWriter((bytes) => sent.push(bytes)).getTransport(), thrift.TBinaryProtocol);
  let answer: { error?: unknown; response?: T } = {};
  client[method](request, (error: unknown, response: T) => {
    answer = { error, response };
  });
  const reply = await exchange(Buffer.concat(sent));
  if (measureReply(reply) === undefined) throw new ProtocolError("its answer is cut short");
  const input = messageReader(reply, REPLY_LIMITS);
  const { mtype, rseqid } = input.readMessageBegin();
  client[`recv_${method}`](input, mtype, rseqid);
  if (answer.response) return answer.response;
  throw new Error(`it did not answer ${method}${answer.error instanceof Error ? ` (${answer.error.message})` : ""}`);
}
