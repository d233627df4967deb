// What the control endpoint and Thrift over HTTP share. Any web page can make a browser send requests to a local
// port, so both check where a request comes from.
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { CALL_LIMITS } from "../thrift/limits.js";

/** A step for the control endpoint may be as large as a Thrift call. */
const MAX_REQUEST_BYTES = CALL_LIMITS.maxBytes;

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

export interface PostEndpoint {
  /** Names besides the loopback's and the server's address that a `Host` header may have. */
  readonly hosts: readonly string[];
  /** Without a trailing slash. */
  readonly path: string;
  readonly onPost: (body: Buffer, response: ServerResponse) => Promise<void>;
  readonly onBug: (error: unknown) => void;
}

export function urlHost(address: string): string {
  return address.includes(":") ? `[${address}]` : address;
}

export function createPostServer(endpoint: PostEndpoint): Server {
  const server = createServer((request, response) => {
    const refusal = refusalOf(request, endpoint);
    if (refusal) return refuse(response, ...refusal);
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_REQUEST_BYTES) chunks.push(chunk);
      else if (!response.headersSent) refuse(response, 413, `A request has at most ${MAX_REQUEST_BYTES} bytes.`);
    });
    request.on("end", () => {
      if (size > MAX_REQUEST_BYTES) return;
      endpoint.onPost(Buffer.concat(chunks), response).catch((error: unknown) => {
        endpoint.onBug(error);
        response.destroy();
      });
    });
  });
  // Clients keep a connection for a whole session, and do not expect it to end between two calls.
  server.keepAliveTimeout = 0;
  return server;
}

export function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8", connection: "close", allow: "POST" });
  response.end(`${reason}\n`);
}

function refusalOf(request: IncomingMessage, { hosts, path }: PostEndpoint): [number, string] | undefined {
  const { host = "", origin } = request.headers;
  const address = request.socket.localAddress?.replace(/^::ffff:/, "") ?? "127.0.0.1";
  const allowed = [...LOOPBACK, ...[address, ...hosts].map((name) => urlHost(name.toLowerCase()))];
  // Against DNS rebinding: a page can make its own name resolve to this machine, and then passes the origin check.
  if (!allowed.includes(host.toLowerCase().replace(/:\d+$/, ""))) {
    return [403, "The Host header does not name this server. To add a name, start it with --allow-host."];
  }
  if (origin !== undefined && origin !== `http://${host}`) return [403, "Requests from web pages are refused."];
  if (request.url?.replace(/\/?(\?.*)?$/, "") !== path) return [404, `The path is ${path || "/"}.`];
  return request.method === "POST" ? undefined : [405, "Only POST is served."];
}
