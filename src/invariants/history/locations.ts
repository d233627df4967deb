// Routes each changed path to the watched directories whose rows it may have changed.
import { segmentsOf, splitUri } from "../../emulator/hdfs/paths.js";

/** A path that was made, written, deleted, or renamed from or to. */
export interface FileChange {
  readonly fileSystem: string;
  readonly path: readonly string[];
}

/** Hears which child of its directory holds the change, or `undefined` if the directory or one above it changed. */
type Listener = (child: string | undefined, change: FileChange) => void;

/** A node of the tree of watched paths. There is one for every partition, so a leaf has no map of children. */
interface Node {
  children?: Map<string, Node>;
  listeners: readonly Listener[];
}

const NO_LISTENERS: readonly Listener[] = [];

function tellAll({ listeners, children }: Node, change: FileChange): void {
  for (const listener of listeners) listener(undefined, change);
  for (const child of children?.values() ?? []) tellAll(child, change);
}

export class Locations {
  private readonly root: Node = { children: new Map(), listeners: NO_LISTENERS };

  /** Gives a function that ends the watch. */
  watch(uri: string, listener: Listener): () => void {
    const [fileSystem, path] = splitUri(uri);
    let node = this.root;
    for (const name of [fileSystem, ...segmentsOf(path)]) {
      node.children ??= new Map();
      const child: Node = node.children.get(name) ?? { listeners: NO_LISTENERS };
      node.children.set(name, child);
      node = child;
    }
    node.listeners = node.listeners.concat(listener);
    return () => {
      node.listeners = node.listeners.filter((other) => other !== listener);
    };
  }

  changed(fileSystem: string, path: readonly string[]): void {
    const change = { fileSystem, path };
    let node = this.root.children?.get(fileSystem);
    for (const name of path) {
      if (!node) return;
      for (const listener of node.listeners) listener(name, change);
      node = node.children?.get(name);
    }
    if (node) tellAll(node, change);
  }
}
