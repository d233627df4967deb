// One spelling for each path, so that two paths can be compared.
import { segmentsOf, splitUri } from "../../emulator/hdfs/paths.js";
import { Refusal } from "../errors.js";

const NAMENODE_PORT = 8020;

/** Hive fills in variables, decodes percent escapes, takes a comma for a list, and expands braces, which can hide `..`. */
const AMBIGUOUS = /\.\.|[%,#{}\\\p{Cc}]|^\/\/|^\s|\s$/u;

export interface QualifiedPath {
  /** Scheme and authority, such as `hdfs://nn`. */
  readonly fileSystem: string;
  readonly names: readonly string[];
}

/** Resolves a path as Hadoop does on a server whose `fs.defaultFS` is `defaultUri`. */
export function resolve(path: string, defaultUri: string): QualifiedPath {
  const [given, rest] = splitUri(path);
  const standard = canonical(splitUri(`${defaultUri}/`)[0]);
  const scheme = /^([^/]+:)(\/\/)?$/.exec(given)?.[1]?.toLowerCase();
  // `hdfs:///a` names no authority, so it takes the default file system's.
  const isDefault = given === "" || (scheme !== undefined && standard.startsWith(scheme));
  return { fileSystem: isDefault ? standard : canonical(given), names: segmentsOf(rest) };
}

/** For a path that a scenario gives: refuses the spellings that Hive reads differently from one statement to the next. */
export function assertPlain(path: string): void {
  const [, rest] = splitUri(path);
  if (rest.startsWith("/") && !rest.includes(":") && !AMBIGUOUS.test(path)) return;
  throw new Refusal(`names "${path}", which is not one plain absolute path`);
}

export function hasGlob({ names }: QualifiedPath): boolean {
  return names.some((name) => /[*?[\]]/.test(name));
}

export function below({ fileSystem, names }: QualifiedPath, ...more: readonly string[]): QualifiedPath {
  return { fileSystem, names: [...names, ...more] };
}

export function uriOf({ fileSystem, names }: QualifiedPath): string {
  return `${fileSystem}/${names.join("/")}`;
}

/** Whether `inner` is `outer` or lies below it. */
export function contains(outer: QualifiedPath, inner: QualifiedPath): boolean {
  return outer.fileSystem === inner.fileSystem && outer.names.every((name, index) => name === inner.names[index]);
}

export function overlaps(first: QualifiedPath, second: QualifiedPath): boolean {
  return contains(first, second) || contains(second, first);
}

function canonical(fileSystem: string): string {
  const lower = fileSystem.toLowerCase().replace(/\/\/$/, "");
  // An HA name service takes no port, so the port is left out and not added.
  return lower.startsWith("hdfs://") ? lower.replace(new RegExp(`:${NAMENODE_PORT}$`), "") : lower;
}
