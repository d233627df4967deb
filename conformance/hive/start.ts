// Starts real clusters on loopback, each with an empty warehouse, as one Java process for HDFS and one for Hive.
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

/** The statements are small, so starting fast counts for more than running fast. */
const JVM_OPTIONS = ["-Xms512m", "-Xmx2g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xverify:none"];

export interface RealCluster {
  readonly url: string;
  /** Its default file system. */
  readonly hdfs: string;
  /** Takes the commands of java/Server.java. */
  readonly control: string;
  /** Takes those of java/Host.java. */
  readonly host: string;
  readonly log: string;
}

async function freePorts(): Promise<Ports> {
  const servers = Array.from({ length: 4 }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const [hive = 0, hdfs = 0, control = 0, host = 0] = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return { hive, hdfs, control, host };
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
  const { version, settings } = RELEASES[release];
  const { java, classPath, schema, agent } = install(version);
  const folder = mkdtempSync(join(tmpdir(), `hive-${version}-`));
  const ports = await freePorts();
  const hadoop = hadoopSettings(folder, ports);
  for (const site of ["core", "hdfs", "mapred"]) writeSite(join(folder, `${site}-site.xml`), hadoop);
  // HDFS will not start without its web pages, which are in no jar.
  for (const site of ["hdfs", "datanode", "static"]) mkdirSync(join(folder, "webapps", site), { recursive: true });
  writeSite(join(folder, "hive-site.xml"), { ...hiveSettings(folder, ports), ...settings });

  const properties = {
    "rig.schema": schema,
    ...Object.fromEntries(Object.entries(ports).map(([name, port]) => [`rig.port.${name}`, port])),
    // Derby's log must outlive a killed process, but not the machine.
    "derby.system.durability": "test",
    // With the default of 100, Derby compiles the metastore's statements again and again.
    "derby.language.statementCacheSize": 2000,
    "log4j.configurationFile": LOGGING,
    "java.io.tmpdir": folder,
    HADOOP_USER_NAME: "hive",
    "user.name": "hive",
    "user.timezone": "UTC",
    "file.encoding": "UTF-8",
  };
  const options = [...JVM_OPTIONS, ...Object.entries(properties).map(([name, value]) => `-D${name}=${value}`)];
  const hive = [java, ...options, `-javaagent:${agent}`, "rig.Server"];
  const log = join(folder, "hive.log");
  const output = openSync(log, "a");
  const child = spawn(java, [...options, "rig.Host", ...hive], {
    cwd: folder,
    env: {
      ...process.env,
      CLASSPATH: [folder, classPath].join(delimiter),
      HADOOP_HOME: folder,
    },
    stdio: ["pipe", output, output],
  });
  const exited = once(child, "exit");
  while (!(await isListening(ports.host))) {
    if (child.exitCode !== null || child.signalCode !== null)
      throw new HarnessError(`Hive ${release} did not start. See ${log}.`);
    await setTimeout(100);
  }
  const host = `http://127.0.0.1:${ports.host}/`;
  return {
    url: `hive2://127.0.0.1:${ports.hive}`,
    hdfs: String(hadoop["fs.defaultFS"]),
    control: `http://127.0.0.1:${ports.control}/`,
    host,
    log,
    async stop() {
      // Hive would otherwise still be writing to the folder.
      await fetch(`${host}stop`, { method: "POST", body: "null" }).catch(() => undefined);
      child.stdin?.end();
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}
