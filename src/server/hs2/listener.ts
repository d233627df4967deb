// One port for HiveServer2's three transports, told apart by the first byte that a client sends.
import { createServer, type Server, type Socket } from "node:net";
import { answerCall } from "../../thrift/answer-call.js";
import { CALL_LIMITS } from "../../thrift/limits.js";
import { ProtocolError } from "../../thrift/message.js";
import { SASL } from "../../thrift/sasl.js";
import { createPostServer, refuse } from "../http.js";
import type { ServedRun } from "../served-run.js";
import type { ClientSession } from "./client-session.js";
import { type Framing, NOSASL, SaslPlain } from "./framing.js";
import { ConnectionLost, type HiveService } from "./service.js";

/** The first byte of a message in Thrift's binary protocol. */
const THRIFT_VERSION = 0x80;

export function createHiveServer(service: HiveService, served: ServedRun, hosts: readonly string[]): Server {
  const onError = (error: unknown): void => {
    if (!(error instanceof ProtocolError || error instanceof ConnectionLost)) served.reportBug(error);
  };
  const http = createPostServer({
    hosts,
    path: "/cliservice",
    onBug: onError,
    async onPost(body, response) {
      try {
        const reply = await answerCall(body, (name) => service.method(name));
        response.writeHead(200, { "content-type": "application/x-thrift", "content-length": reply.length }).end(reply);
      } catch (error) {
        if (!(error instanceof ProtocolError)) throw error;
        refuse(response, 400, error.message);
      }
    },
  });

  return createServer({ noDelay: true, keepAlive: true }, (socket) => {
    // A "close" event follows every error, and its handlers clean up.
    socket.on("error", () => undefined);
    const { lifetime } = service.cluster;
    if (!lifetime.alive) return void socket.resetAndDestroy();
    socket.on(
      "close",
      served.watch(() => lifetime.alive || socket.destroy()),
    );
    socket.once("data", (first: Buffer) => {
      socket.pause().unshift(first);
      if (first[0] === SASL.start) serveSocket(socket, new SaslPlain(socket), service, onError);
      else if (first[0] === THRIFT_VERSION) serveSocket(socket, NOSASL, service, onError);
      else http.emit("connection", socket);
      process.nextTick(() => socket.resume());
    });
  });
}

/** Answers calls one at a time, as Hive does, but keeps reading so as to notice at once when the client has gone. */
function serveSocket(socket: Socket, framing: Framing, service: HiveService, onError: (error: unknown) => void): void {
  const sessions = new Set<ClientSession>();
  const peer = { sessions, drop: (): void => void socket.destroy() };
  let unread: Buffer = Buffer.alloc(0);
  let isBusy = false;

  const serve = async (): Promise<void> => {
    isBusy = true;
    for (let message = framing.take(unread); message && socket.writable; message = framing.take(unread)) {
      unread = unread.subarray(message.length);
      if (!message.call) continue;
      const reply = await answerCall(message.call, (name) => service.method(name, peer));
      // A client that does not read its replies must not make them pile up here.
      await new Promise((written) => socket.write(framing.wrap(reply), written));
    }
    isBusy = false;
  };
  socket.on("data", (chunk: Buffer) => {
    if (unread.length > CALL_LIMITS.maxBytes) return peer.drop();
    unread = Buffer.concat([unread, chunk]);
    if (isBusy) return;
    serve().catch((error: unknown) => {
      onError(error);
      socket.destroySoon();
    });
  });
  socket.on("close", () => {
    for (const session of sessions) session.close();
  });
}
