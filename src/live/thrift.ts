// A client's side of TCLIService as bytes. Apache Thrift and the generated bindings do the encoding.
import hiveDriver from "hive-driver";
import thrift from "thrift";

const { Thrift, TBinaryProtocol, TBufferedTransport, TFramedTransport } = thrift;
const { Client } = hiveDriver.thrift.TCLIService;

const INCOMPLETE = Symbol("incomplete");

class Bytes extends TFramedTransport {
  declare readonly inBuf: Buffer;
  declare readonly readPos: number;

  override ensureAvailable(length: number): void {
    if (this.readPos + length > this.inBuf.length) throw INCOMPLETE;
  }
}

/** The length of the reply that the bytes begin with, or undefined if they end before it does. */
export function measureReply(bytes: Buffer): number | undefined {
  const transport = new Bytes(bytes);
  const input = new TBinaryProtocol(transport, true);
  try {
    input.readMessageBegin();
    input.skip(Thrift.Type.STRUCT);
    return transport.readPos;
  } catch (error) {
    if (error === INCOMPLETE) return undefined;
    throw new Error("its answer is not Thrift");
  }
}

/** Makes one call, whose bytes `exchange` trades for those of the reply. */
export async function call<T>(
  method: string,
  request: object,
  exchange: (call: Buffer) => Promise<Buffer>,
): Promise<T> {
  const sent: Buffer[] = [];
  const client = new Client(
    new TBufferedTransport(undefined, (bytes) => void sent.push(bytes as Buffer)),
    TBinaryProtocol,
  );
  let answer: { error?: unknown; response?: T } = {};
  client[method](request, (error: unknown, response: T) => {
    answer = { error, response };
  });
  const reply = await exchange(Buffer.concat(sent));
  if (measureReply(reply) === undefined) throw new Error("its answer is cut short");
  const input = new TBinaryProtocol(new Bytes(reply), true);
  const { mtype, rseqid } = input.readMessageBegin();
  client[`recv_${method}`](input, mtype, rseqid);
  if (answer.response) return answer.response;
  throw new Error(`it did not answer ${method}${answer.error instanceof Error ? ` (${answer.error.message})` : ""}`);
}
