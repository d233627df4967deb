// From a path that has changed to the directories whose rows it may have changed.
import { isHidden, segmentsOf, splitUri } from "../../emulator/hdfs/paths.js";

/** Hears which child of its directory holds the change, or `undefined` if it may be anywhere. */
type Listener = (child: string | undefined) => void;

interface Node {
  readonly children: Map<string, Node>;
  readonly listeners: Set<Listener>;
}

function newNode(): Node {
  return { children: new Map(), listeners: new Set() };
}

function tellAll(node: Node): void {
  for (const listener of node.listeners) listener(undefined);
  for (const child of node.children.values()) tellAll(child);
}

export class Locations {
  private readonly root = newNode();

  /** Gives what ends the watch. */
  watch(uri: string, listener: Listener): () => void {
    const [fileSystem, path] = splitUri(uri);
    let node = this.root;
    for (const name of [fileSystem, ...segmentsOf(path)]) {
      const child = node.children.get(name) ?? newNode();
      node.children.set(name, child);
      node = child;
    }
    node.listeners.add(listener);
    return () => node.listeners.delete(listener);
  }

  changed(fileSystem: string, path: readonly string[]): void {
    let node = this.root.children.get(fileSystem);
    for (const name of path) {
      if (!node) return;
      // No reader looks into a staging directory.
      if (!isHidden(name)) for (const listener of node.listeners) listener(name);
      node = node.children.get(name);
    }
    if (node) tellAll(node);
  }
}
