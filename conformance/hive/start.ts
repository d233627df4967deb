// Starts real clusters on loopback, each a Java process with an empty warehouse.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { HarnessError } from "../errors.js";
import { install } from "./install.js";
import { RELEASES, type Release } from "./releases.js";
import { hadoopSettings, hiveSettings, type Ports, type Settings } from "./settings.js";

const LOGGING = fileURLToPath(new URL("log4j2.properties", import.meta.url));

export interface RealCluster {
  readonly url: string;
  /** Its default file system. */
  readonly hdfs: string;
  /** Takes a query of the backend tables by POST. */
  readonly backend: string;
  readonly log: string;
}

async function freePorts(): Promise<Ports> {
  const servers = Array.from({ length: 3 }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const [hive = 0, hdfs = 0, backend = 0] = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return { hive, hdfs, backend };
}

const escaped = (value: unknown): string => String(value).replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function writeSite(file: string, settings: Settings): void {
  const properties = Object.entries(settings).map(
    ([name, value]) => `<property><name>${name}</name><value>${escaped(value)}</value></property>\n`,
  );
  writeFileSync(file, `<configuration>\n${properties.join("")}</configuration>\n`);
}

function isListening(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect").then(
    () => Boolean(socket.destroy()),
    () => false,
  );
}

export async function startCluster(release: Release): Promise<RealCluster & { stop(): Promise<void> }> {
  const { java, classPath, schema } = install(release);
  const { settings } = RELEASES[release];
  const folder = mkdtempSync(join(tmpdir(), `hive-${release}-`));
  const ports = await freePorts();
  const hadoop = hadoopSettings(folder, ports);
  for (const site of ["core", "hdfs", "mapred"]) writeSite(join(folder, `${site}-site.xml`), hadoop);
  // HDFS will not start without its web pages, which are in no jar.
  for (const site of ["hdfs", "datanode", "static"]) mkdirSync(join(folder, "webapps", site), { recursive: true });
  writeSite(join(folder, "hive-site.xml"), { ...hiveSettings(folder, ports), ...settings });

  const properties = {
    "cluster.schema": schema,
    "cluster.backend.port": ports.backend,
    "log4j.configurationFile": LOGGING,
    "java.io.tmpdir": folder,
    HADOOP_USER_NAME: "hive",
    "user.name": "hive",
    "user.timezone": "UTC",
    "file.encoding": "UTF-8",
  };
  const options = Object.entries(properties).map(([name, value]) => `-D${name}=${value}`);
  const log = join(folder, "hive.log");
  const output = openSync(log, "w");
  const child = spawn(java, ["-Xmx2g", "-XX:+UseSerialGC", ...options, "Cluster"], {
    cwd: folder,
    env: {
      ...process.env,
      CLASSPATH: [folder, classPath].join(delimiter),
      HADOOP_HOME: folder,
    },
    stdio: ["pipe", output, output],
  });
  const exited = once(child, "exit");
  while (!(await isListening(ports.backend)) || !(await isListening(ports.hive))) {
    if (child.exitCode !== null || child.signalCode !== null)
      throw new HarnessError(`Hive ${release} did not start. See ${log}.`);
    await setTimeout(100);
  }
  return {
    url: `hive2://127.0.0.1:${ports.hive}`,
    hdfs: String(hadoop["fs.defaultFS"]),
    backend: `http://127.0.0.1:${ports.backend}/`,
    log,
    async stop() {
      child.stdin?.end();
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}
