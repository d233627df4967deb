// Paths and URIs are plain strings. A qualified URI has a scheme, no `.` or `..`, and no trailing slash.

/** Splits `hdfs://nn:8020/a/b` into `hdfs://nn:8020` and `/a/b`. A bare path has the file system "". */
export function splitUri(uri: string): [fileSystem: string, path: string] {
  const fileSystem = uri[0] === "/" ? "" : (/^[a-z][a-z0-9+.-]*:(?:\/\/[^/]*|(?=\/))/i.exec(uri)?.[0] ?? "");
  return [fileSystem, uri.slice(fileSystem.length)];
}

export function segmentsOf(path: string): string[] {
  const segments: string[] = [];
  for (const segment of path.split("/")) {
    if (segment === "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return segments;
}

export function baseName(uri: string): string {
  return uri.slice(uri.lastIndexOf("/") + 1);
}

export function parentOf(uri: string): string {
  return uri.slice(0, uri.lastIndexOf("/"));
}

/** Whether `uri` is `directory` or lies below it. */
export function isWithin(uri: string, directory: string): boolean {
  return uri === directory || uri.startsWith(directory.endsWith("/") ? directory : `${directory}/`);
}

/** Whether Hive's readers skip a file or directory of this name. */
export function isHidden(name: string): boolean {
  return name[0] === "_" || name[0] === ".";
}
