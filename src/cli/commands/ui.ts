// Serves the playground, or writes it out as a static site. The engine runs in the browser, so there are only files.

import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { makeFolder, Output } from "../disk/outputs.js";
import type { OutputKind } from "../disk/seal.js";
import { openUiFiles } from "../disk/ui-files.js";
import { complain, complainOfFile } from "../terminal/complain.js";
import { EXIT } from "../terminal/exit-status.js";
import { printable } from "../terminal/terminal.js";

const FILES = new Map<string, { readonly type: string; readonly kind: OutputKind }>([
  ["index.html", { type: "text/html; charset=utf-8", kind: "playground page" }],
  ["style.css", { type: "text/css; charset=utf-8", kind: "style sheet" }],
  ["playground.js", { type: "text/javascript; charset=utf-8", kind: "script" }],
  ["worker.js", { type: "text/javascript; charset=utf-8", kind: "script" }],
  ["sqlite.wasm", { type: "application/wasm", kind: "WebAssembly module" }],
]);

/** The page has a policy of its own, but a worker takes one only from its response. */
const WORKER_POLICY = "default-src 'none'; script-src 'wasm-unsafe-eval'; connect-src 'self'";

type Site = ReadonlyMap<string, Buffer>;

export async function ui({ port, out }: { readonly port: number; readonly out?: string }): Promise<number> {
  const read = await openUiFiles();
  if (out !== undefined) return write(read, out);
  const site = new Map([...FILES.keys()].map((name) => [name, read(name)]));
  try {
    await serve(site, port);
    return EXIT.ok;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    return complain(code === "EADDRINUSE" ? `port ${port} is taken. Choose another with --port.` : message);
  }
}

/** Checks all files before it writes one, so that a refusal changes nothing. */
function write(read: (name: string) => Buffer, folder: string): number {
  let path = folder;
  try {
    // A folder that has to be made holds nothing to refuse.
    makeFolder(folder);
    const outputs = [...FILES].map(([name, { kind }]) => {
      path = join(folder, name);
      return { output: new Output(path, kind), contents: read(name) };
    });
    for (const { output, contents } of outputs) {
      path = output.path;
      output.write(contents);
    }
  } catch (error) {
    return complainOfFile(`cannot write to ${path}`, error);
  }
  process.stdout.write(`Wrote the playground to ${printable(folder)}. Any static web server can serve it.\n`);
  return EXIT.ok;
}

/** Serves until the process gets SIGINT or SIGTERM. */
function serve(site: Site, port: number): Promise<void> {
  const server = createServer((request, response) => respond(site, request, response));
  return new Promise((resolve, reject) => {
    server.on("error", reject).on("close", resolve);
    server.listen(port, "127.0.0.1", () => {
      for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => server.close().closeAllConnections());
      const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
      process.stdout.write(`The playground is at ${address}\nPress Ctrl+C to stop.\n`);
    });
  });
}

function respond(site: Site, { method, url = "", headers }: IncomingMessage, response: ServerResponse): void {
  const refuse = (status: number, reason: string): void =>
    void response.writeHead(status, { "Content-Type": "text/plain", Allow: "GET, HEAD" }).end(`${reason}\n`);
  const name = url.replace(/^\/|\?.*/gs, "") || "index.html";
  const contents = site.get(name);
  // The Host header is checked against DNS rebinding. Any port is accepted, so that a tunnel works.
  if (!/^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(headers.host ?? "")) refuse(403, "Open it as localhost.");
  else if (method !== "GET" && method !== "HEAD") refuse(405, "The playground only serves files.");
  else if (!contents) refuse(404, "There is no such file.");
  else {
    response.writeHead(200, {
      "Content-Type": FILES.get(name)?.type,
      "Content-Length": contents.length,
      "Content-Security-Policy": name === "worker.js" ? WORKER_POLICY : "frame-ancestors 'none'",
      "X-Content-Type-Options": "nosniff",
      "Cache-Control": "no-cache",
    });
    response.end(contents);
  }
}
