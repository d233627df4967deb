// Where one call ends and the next begins on a plain socket, with SASL and without.
import type { Writable } from "node:stream";
import { measureCall } from "../../thrift/answer-call.js";
import { CALL_LIMITS } from "../../thrift/limits.js";
import { ProtocolError } from "../../thrift/message.js";
import { frame, SASL, saslMessage } from "../../thrift/sasl.js";

interface WireMessage {
  /** In bytes, with any header. */
  readonly length: number;
  /** Absent for a part of the handshake. */
  readonly call?: Buffer;
}

export interface Framing {
  /** The first message in the bytes, if all of it has arrived. Throws a ProtocolError. */
  take(bytes: Buffer): WireMessage | undefined;
  wrap(reply: Buffer): Buffer;
}

export const NOSASL: Framing = {
  take(bytes) {
    const length = measureCall(bytes);
    return length === undefined ? undefined : { length, call: bytes.subarray(0, length) };
  },
  wrap: (reply) => reply,
};

/** A handshake of two messages, each a status and a frame, and then a frame per call. Any password will do. */
export class SaslPlain implements Framing {
  private expects: "mechanism" | "password" | "calls" = "mechanism";

  constructor(private readonly client: Writable) {}

  take(bytes: Buffer): WireMessage | undefined {
    const start = this.expects === "calls" ? 4 : 5;
    if (bytes.length < start) return undefined;
    const length = start + bytes.readUInt32BE(start - 4);
    if (length > CALL_LIMITS.maxBytes) throw new ProtocolError("The frame is too large.");
    if (bytes.length < length) return undefined;
    const payload = bytes.subarray(start, length);
    if (this.expects === "calls") return { length, call: payload };
    if (this.expects === "mechanism") {
      if (payload.toString() !== "PLAIN") this.refuse("Unsupported mechanism type: hivesim takes only PLAIN.");
      this.expects = "password";
    } else {
      if (bytes[0] !== SASL.ok && bytes[0] !== SASL.complete) this.refuse("Expected a user and a password.");
      this.client.write(saslMessage(SASL.complete, ""));
      this.expects = "calls";
    }
    return { length };
  }

  wrap(reply: Buffer): Buffer {
    return frame(reply);
  }

  private refuse(reason: string): never {
    this.client.write(saslMessage(SASL.bad, reason));
    throw new ProtocolError(reason);
  }
}
