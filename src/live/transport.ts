// Carries one Thrift call at a time to HiveServer2 and its reply back: over SASL PLAIN, a bare socket, or HTTP.
// hive-driver's own transports are not used: they check no certificate over HTTPS, and never notice a closed socket.
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { connect, isIP, type Socket } from "node:net";
import { buffer } from "node:stream/consumers";
import { connect as connectTls } from "node:tls";
import { measureReply } from "../thrift/make-call.js";
import { frame, SASL, saslMessage } from "../thrift/sasl.js";
import type { Address } from "./address.js";

/** Any error from a transport means that the connection is lost. */
export interface Transport {
  exchange(call: Buffer): Promise<Buffer>;
  /** Also makes an exchange that is under way fail. */
  close(): void;
}

const MAX_HANDSHAKE_BYTES = 65_536;

export function openTransport(address: Address): Transport {
  return address.transport === "http" ? new HttpTransport(address) : new SocketTransport(address);
}

/** Hive refuses an empty password even where it checks none, so JDBC sends this one. */
function passwordOf({ password }: Address): string {
  return password || "anonymous";
}

class SocketTransport implements Transport {
  private readonly socket: Socket;
  private readonly chunks: AsyncIterator<Buffer>;
  private unread: Buffer = Buffer.alloc(0);
  private hasShakenHands = false;

  constructor(private readonly address: Address) {
    const { host, port, usesTls } = address;
    this.socket = usesTls ? connectTls({ host, port, servername: isIP(host) ? undefined : host }) : connect(port, host);
    // The next read throws the socket's error, so the event needs no handling.
    this.socket.setNoDelay().on("error", () => undefined);
    this.chunks = this.socket[Symbol.asyncIterator]();
  }

  async exchange(call: Buffer): Promise<Buffer> {
    if (this.address.transport === "nosasl") {
      this.socket.write(call);
      return this.take(measureReply);
    }
    if (!this.hasShakenHands) await this.shakeHands();
    this.socket.write(frame(call));
    return this.bytes((await this.bytes(4)).readUInt32BE());
  }

  close(): void {
    this.socket.destroy();
  }

  private async shakeHands(): Promise<void> {
    this.socket.write(saslMessage(SASL.start, "PLAIN"));
    this.socket.write(saslMessage(SASL.complete, `\0${this.address.user}\0${passwordOf(this.address)}`));
    const header = await this.bytes(5);
    const length = header.readUInt32BE(1);
    if (length > MAX_HANDSHAKE_BYTES) throw new Error("it does not speak SASL");
    const reason = (await this.bytes(length)).toString();
    if (header[0] !== SASL.complete) throw new Error(`it refused the login (${reason})`);
    this.hasShakenHands = true;
  }

  private bytes(count: number): Promise<Buffer> {
    return this.take((bytes) => (bytes.length < count ? undefined : count));
  }

  private async take(measure: (bytes: Buffer) => number | undefined): Promise<Buffer> {
    for (;;) {
      const length = measure(this.unread);
      if (length !== undefined) {
        const taken = this.unread.subarray(0, length);
        this.unread = this.unread.subarray(length);
        return taken;
      }
      const next = await this.chunks.next();
      if (next.done) throw new Error("it closed the connection");
      this.unread = Buffer.concat([this.unread, next.value]);
    }
  }
}

class HttpTransport implements Transport {
  private readonly closing = new AbortController();
  /** Cookies carry Hive's login, and keep a load balancer on one server. */
  private readonly cookies = new Map<string, string>();

  constructor(private readonly address: Address) {}

  async exchange(call: Buffer): Promise<Buffer> {
    const { host, port, httpPath: path, user, usesTls } = this.address;
    const headers = {
      "content-type": "application/x-thrift",
      "content-length": call.length,
      "x-xsrf-header": "true",
      ...(this.cookies.size > 0 && { cookie: [...this.cookies.values()].join("; ") }),
    };
    const auth = `${user}:${passwordOf(this.address)}`;
    // A socket that is kept alive can be closed just as a call goes out, and a statement must not be sent twice.
    const options = { host, port, path, method: "POST", headers, auth, agent: false, signal: this.closing.signal };
    const request = (usesTls ? https : http).request(options).on("error", () => undefined);
    const [response] = (await once(request.end(call), "response")) as [http.IncomingMessage];
    const body = await buffer(response);
    if (response.statusCode === 401) throw new Error("it refused the login (HTTP 401)");
    if (response.statusCode !== 200) throw new Error(`it answered HTTP ${response.statusCode} at ${path}`);
    for (const cookie of response.headers["set-cookie"] ?? []) {
      this.cookies.set(cookie.replace(/=.*/s, ""), cookie.replace(/;.*/s, ""));
    }
    return body;
  }

  close(): void {
    this.closing.abort();
  }
}
