import { once } from "node:events";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import thrift from "thrift";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder, startServer } from "./harness.js";

const int32 = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
const framed = (payload) => Buffer.concat([int32(payload.length), Buffer.from(payload)]);
const sasl = (status, text) => Buffer.concat([Buffer.of(status), framed(text)]);
const HANDSHAKE = Buffer.concat([sasl(1, "PLAIN"), sasl(2, "\0user\0password")]);
const call = (name, body = [0]) => Buffer.concat([int32(0x80010001), framed(name), int32(7), Buffer.from(body)]);

function socketTo({ addresses }) {
  const socket = connect({ port: addresses.clusters.source.port, host: "127.0.0.1", noDelay: true });
  onTestFinished(() => void socket.destroy());
  return socket.on("error", () => undefined);
}

async function statusOf(port, path, headers, body = "{}", method = "POST") {
  const sent = request({ host: "127.0.0.1", port, path, method, headers, agent: false });
  const [response] = await once(sent.end(body), "response");
  response.resume();
  return response.statusCode;
}

test.each([
  ["text", Buffer.from("hello there\r\n\r\n")],
  ["a TLS greeting", Buffer.of(0x16, 3, 1, 2, 0, 1)],
  ["another SASL mechanism", sasl(1, "GSSAPI")],
  ["an oversized handshake", Buffer.concat([Buffer.of(1), int32(2 ** 31)])],
  ["an oversized frame", Buffer.concat([HANDSHAKE, int32(2 ** 30)])],
  ["an empty frame", Buffer.concat([HANDSHAKE, int32(0)])],
  ["half a call in a frame", Buffer.concat([HANDSHAKE, framed(call("GetInfo").subarray(0, 9))])],
  ["an oversized string", Buffer.concat([int32(0x80010001), int32(2 ** 30)])],
  ["a wrong version", int32(0x80020001)],
  ["a field of no type", call("GetInfo", [99, 0, 1])],
  ["a call without a request", call("OpenSession")],
  ["structs nested without end", call("GetInfo", Buffer.alloc(300_000, Buffer.of(12, 0, 1)))],
])("%s ends only its own connection", async (_, bytes) => {
  const server = await startServer();
  const { query } = await server.open();
  const socket = socketTo(server).resume();
  socket.write(bytes);
  await new Promise((closed) => socket.on("close", closed));
  expect(await query("SELECT 1")).toEqual([[1]]);
});

/** A call whose arguments nest structs `depth` deep, in a field that no call has. */
const nestedCall = (depth) =>
  call("GetLog", Buffer.concat([Buffer.alloc(3 * (depth - 1), Buffer.of(12, 0, 99)), Buffer.alloc(depth)]));

test.each([
  ["a bare socket", (bytes) => bytes],
  ["SASL", (bytes) => Buffer.concat([HANDSHAKE, framed(bytes)])],
])("over %s, structs nested 64 deep get an answer, and deeper ones a hang-up", async (_, wrap) => {
  const server = await startServer();
  const { query } = await server.open();
  const isAnswered = (depth) =>
    new Promise((resolve) => {
      const socket = socketTo(server).on("close", () => resolve(false));
      socket.on("data", (bytes) => bytes.includes("Invalid method name") && resolve(true));
      socket.write(wrap(nestedCall(depth)));
    });
  expect(await Promise.all([64, 65, 30_000].map(isAnswered))).toEqual([true, false, false]);
  expect(await query("SELECT 1")).toEqual([[1]]);
});

test("over HTTP, structs nested too deep are refused with the cause", async () => {
  const { addresses, open } = await startServer();
  const url = `http://127.0.0.1:${addresses.clusters.source.port}/cliservice`;
  const response = await fetch(url, { method: "POST", body: nestedCall(30_000) });
  expect([response.status, await response.text()]).toEqual([400, expect.stringContaining("skip depth exceeded")]);
  expect(await (await open()).query("SELECT 1")).toEqual([[1]]);
});

test("an unknown method gets UNKNOWN_METHOD and the connection goes on, also byte by byte", async () => {
  const socket = socketTo(await startServer());
  for (const name of ["GetLog", "constructor", "GetDelegationToken"]) {
    const replied = once(socket, "data");
    for (const byte of call(name)) await new Promise((written) => socket.write(Buffer.of(byte), written));
    const input = new thrift.TBinaryProtocol(new thrift.TFramedTransport((await replied)[0]));
    expect(input.readMessageBegin()).toEqual({ fname: name, mtype: thrift.Thrift.MessageType.EXCEPTION, rseqid: 7 });
    const exception = new thrift.Thrift.TApplicationException();
    exception.read(input);
    expect(exception.type).toBe(1);
  }
});

test("both HTTP endpoints refuse web pages, other paths and huge bodies", async () => {
  const { addresses } = await startServer();
  const endpoints = [
    [new URL(addresses.control).port, "/", '{"note":"hello"}'],
    [addresses.clusters.source.port, "/cliservice/", call("GetLog")],
  ];
  for (const [port, path, body] of endpoints) {
    const ask = (headers) => statusOf(port, path, headers, body);
    for (const host of [`127.0.0.1:${port}`, "LOCALHOST:1", "hive.test"]) expect(await ask({ host })).toBe(200);
    for (const origin of ["http://page.test", "null", "http://127.0.0.1:1"]) expect(await ask({ origin })).toBe(403);
    expect(await ask({ host: `page.test:${port}`, origin: `http://page.test:${port}` })).toBe(403);
    expect(await ask({ host: "localhost.page.test" })).toBe(403);
    expect(await statusOf(port, "/other", {})).toBe(404);
    expect(await statusOf(port, path, {}, "", "GET")).toBe(405);
    expect(await statusOf(port, path, {}, "garbage")).toBe(400);
    expect(await statusOf(port, path, {}, Buffer.alloc(8 * 1024 * 1024 + 1))).toBe(413);
  }
});

test("no client reaches the host's files", async () => {
  const folder = scratchFolder({ "own.sql": "SELECT 1" });
  const file = join(folder, "own.sql");
  const { open, post, step } = await startServer();
  const { query } = await open();
  await query("CREATE EXTERNAL TABLE lines (line STRING)");
  await expect(query(`LOAD DATA LOCAL INPATH '${file}' INTO TABLE lines`)).rejects.toThrow("No files matching");
  await query(`INSERT OVERWRITE LOCAL DIRECTORY '${folder}/out' SELECT 1`);
  await step({ cat: `file://${file}`, error: true });
  await step({ put: `file://${folder}/new`, text: "x" });
  for (const reading of [{ "sql-file": file }, { repeat: 1, steps: [{ "sql-file": file }] }]) {
    expect(await post(reading)).toMatchObject({
      http: 400,
      failures: [{ message: expect.stringMatching(/host's files/) }],
    });
  }
  expect(readdirSync(folder)).toEqual(["own.sql"]);
});

test("a bug in one request is told, and the other connections go on", async () => {
  const { open, served, problems, step, expected } = await startServer();
  const [first, second, third] = [await open(), await open(), await open()];
  const names = vi.spyOn(served.clusters[0].catalog.databases, "names").mockImplementation(() => {
    throw new TypeError("A planted bug");
  });
  await expect(first.query("SHOW DATABASES")).rejects.toThrow("This is a bug in hivesim");
  await expect(second.call("GetSchemas")).rejects.toThrow("dropped");
  names.mockRestore();
  expect(await third.query("SHOW DATABASES")).toEqual([["default"], ["sales"]]);
  await step({ advance: "1h" });
  expect(problems.length).toBeGreaterThan(0);
  for (const problem of problems.splice(0)) {
    expect(problem).toEqual({ kind: "bug", message: expect.stringContaining("A planted bug") });
  }
  expected.isReplayable = false;
});
