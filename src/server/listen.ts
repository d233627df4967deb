// Puts a served run on the network: a HiveServer2 port for each cluster, and then the control endpoint's.
import { once } from "node:events";
import type { AddressInfo, Server, Socket } from "node:net";
import { createControlServer } from "./control.js";
import { createHiveServer } from "./hs2/listener.js";
import { HiveService } from "./hs2/service.js";
import { urlHost } from "./http.js";
import type { ServedRun } from "./served-run.js";

export interface ListenOptions {
  readonly host: string;
  /** The first port, or 0 for any that are free. */
  readonly port: number;
  readonly allowedHosts?: readonly string[];
}

export interface Addresses {
  readonly clusters: Record<string, { readonly host: string; readonly port: number; readonly jdbc: string }>;
  readonly control: string;
}

export interface RunningServer {
  readonly addresses: Addresses;
  /** Ends every session and connection. The run is left to its owner. */
  close(): void;
}

/** Rejects with the system's error if an address cannot be had. */
export async function listen(
  served: ServedRun,
  { host, port, allowedHosts = [] }: ListenOptions,
): Promise<RunningServer> {
  const hosts = [host, ...allowedHosts];
  const services = served.clusters.map((cluster) => new HiveService(served, cluster));
  const servers: Server[] = [
    ...services.map((service) => createHiveServer(service, served, hosts)),
    createControlServer(served, hosts),
  ];
  const sockets = new Set<Socket>();
  const close = (): void => {
    for (const server of servers) server.close();
    for (const service of services) service.closeSessions();
    for (const socket of sockets) socket.destroy();
  };
  try {
    for (const [index, server] of servers.entries()) {
      server.on("connection", (socket) => {
        sockets.add(socket);
        socket.on("close", () => sockets.delete(socket));
      });
      await once(server.listen({ host, port: port === 0 ? 0 : port + index }), "listening");
      // Failing to accept one connection, as when file descriptors run out, is no reason to end the others.
      server.on("error", () => undefined);
    }
  } catch (error) {
    close();
    throw error;
  }
  served.followWallClock();

  const portOf = (index: number): number => ((servers[index] as Server).address() as AddressInfo).port;
  const clusters = served.clusters.map(({ name }, index) => {
    return [name, { host, port: portOf(index), jdbc: `jdbc:hive2://${urlHost(host)}:${portOf(index)}/default` }];
  });
  const control = `http://${urlHost(host)}:${portOf(services.length)}/`;
  return { addresses: { clusters: Object.fromEntries(clusters), control }, close };
}
