// The directories on one server's file systems that are the run's own: nothing was there when it first named them.
import { orUndefined } from "./connection.js";
import { Refusal } from "./errors.js";
import type { Server } from "./server.js";

const URI = /^([a-z][a-z\d+.-]*:(?:\/\/[^/]*)?)?(\/.*)$/is;
const GLOB = /[*?[\]{}\\]/;

interface Place {
  /** Scheme and authority, or empty if the server does not tell its own. */
  readonly fileSystem: string;
  readonly names: readonly string[];
}

export class Directories {
  private readonly own: Place[] = [];

  constructor(private readonly server: Server) {}

  /** Tells whether the path is the run's own, which it becomes if nothing is there. */
  async claim(path: string): Promise<boolean> {
    const place = await this.placeOf(path);
    if (this.own.some((own) => holds(own, place))) return true;
    if (place.names.some((name) => GLOB.test(name))) return false;
    const exists = await this.exists(place);
    if (exists === undefined) throw new Refusal(`writes to ${path}, and dfs cannot tell whether something is there`);
    if (!exists) this.own.push(place);
    return !exists;
  }

  /** Like `claim`, for a path that a statement names. A new file in another's table would change what that holds. */
  async claimNamed(path: string): Promise<boolean> {
    const place = await this.placeOf(path);
    for (const warehouse of await this.server.warehouses()) {
      const outer = await unlessRefused(this.placeOf(warehouse));
      if (!outer || !holds(outer, place) || place.names.length < outer.names.length + 2) continue;
      const home = `${warehouse}/${place.names[outer.names.length]}`;
      if (await this.claim(home)) continue;
      if (await this.exists(place)) return false;
      throw new Refusal(`adds to ${home}, which was there before this run`);
    }
    return this.claim(path);
  }

  /** For a directory that Hive chooses. It gives true also where `dfs` tells nothing, as that may be forbidden. */
  async claimIfEmpty(path: string): Promise<boolean> {
    const isOwn = await unlessRefused(this.claim(path));
    if (isOwn) return true;
    const children = await orUndefined(this.server.ls(path));
    if (isOwn === undefined) return !children?.length;
    if (children?.length === 0) this.own.push(await this.placeOf(path));
    return children?.length === 0;
  }

  /** For a table's location, to which Hive has added the file system that the server may not have told. */
  async isOwn(path: string): Promise<boolean> {
    const place = await unlessRefused(this.placeOf(path));
    return (
      place !== undefined &&
      this.own.some((own) => holds({ ...own, fileSystem: own.fileSystem || place.fileSystem }, place))
    );
  }

  /** A client learns only that `dfs` failed, not why. So a path is missing only if a listing above it says so. */
  private async exists({ fileSystem, names }: Place): Promise<boolean | undefined> {
    for (let depth = names.length - 1; depth >= 0; depth--) {
      const children = await orUndefined(this.server.ls(`${fileSystem}/${names.slice(0, depth).join("/")}`));
      if (!children) continue;
      if (!children.includes(names[depth] as string)) return false;
      return depth === names.length - 1 ? true : undefined;
    }
    return names.length === 0 ? true : undefined;
  }

  private async placeOf(path: string): Promise<Place> {
    const [, fileSystem = "", absolute] = URI.exec(await this.server.qualify(path)) ?? [];
    const names = absolute?.split("/").filter((name) => name !== "" && name !== ".");
    // Hive fills in variables, decodes some paths, and takes a comma for a list of them.
    if (!names || path.startsWith("//") || /\.\.|\$\{|%[\da-f]{2}|[,#]/i.test(path) || path !== path.trim()) {
      throw new Refusal(`writes to "${path}", which is not one plain absolute path`);
    }
    return { fileSystem: fileSystem.replace(/^file:\/\/$/, "file:"), names };
  }
}

export function withoutFileSystem(path: string): string {
  return (URI.exec(path)?.[2] ?? path).replace(/\/+/g, "/").replace(/\/$/, "");
}

function unlessRefused<T>(promise: Promise<T>): Promise<T | undefined> {
  return promise.catch((error: unknown) => {
    if (error instanceof Refusal) return undefined;
    throw error;
  });
}

function holds(outer: Place, inner: Place): boolean {
  return outer.fileSystem === inner.fileSystem && outer.names.every((name, index) => name === inner.names[index]);
}
