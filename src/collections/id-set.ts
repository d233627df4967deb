// An immutable sorted set of whole numbers. A changed set shares all but one path of its tree with the old one, so
// thousands of snapshots of thousands of ids take little memory, and two of them compare in the time of their difference.
// The tree is a treap whose priorities are hashes, so its shape depends only on its ids.

interface Node {
  readonly id: number;
  readonly left: Tree;
  readonly right: Tree;
  readonly size: number;
}

type Tree = Node | undefined;

function priorityOf(id: number): number {
  const low = Math.imul(id ^ (id >>> 16) ^ (id / 2 ** 32), 0x85ebca6b);
  const mixed = Math.imul(low ^ (low >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

function nodeOf(id: number, left: Tree, right: Tree): Node {
  return { id, left, right, size: (left?.size ?? 0) + 1 + (right?.size ?? 0) };
}

function withChildren(node: Node, left: Tree, right: Tree): Node {
  return left === node.left && right === node.right ? node : nodeOf(node.id, left, right);
}

function below(tree: Tree, limit: number): Tree {
  if (!tree) return undefined;
  return tree.id < limit ? withChildren(tree, tree.left, below(tree.right, limit)) : below(tree.left, limit);
}

function above(tree: Tree, limit: number): Tree {
  if (!tree) return undefined;
  return tree.id > limit ? withChildren(tree, above(tree.left, limit), tree.right) : above(tree.right, limit);
}

/** Every id of `low` must be less than every id of `high`. */
function join(low: Tree, high: Tree): Tree {
  if (!low || !high) return low ?? high;
  return priorityOf(low.id) >= priorityOf(high.id)
    ? nodeOf(low.id, low.left, join(low.right, high))
    : nodeOf(high.id, join(low, high.left), high.right);
}

function has(tree: Tree, id: number): boolean {
  let node = tree;
  while (node && node.id !== id) node = id < node.id ? node.left : node.right;
  return node !== undefined;
}

function subtract(tree: Tree, other: Tree): Tree {
  if (tree === other) return undefined;
  if (!tree || !other) return tree;
  const { id } = tree;
  const isAligned = id === other.id;
  const left = subtract(tree.left, isAligned ? other.left : below(other, id));
  const right = subtract(tree.right, isAligned ? other.right : above(other, id));
  return has(other, id) ? join(left, right) : withChildren(tree, left, right);
}

export class IdSet implements Iterable<number> {
  static readonly EMPTY = new IdSet(undefined);

  private constructor(private readonly root: Tree) {}

  static from(ids: Iterable<number>): IdSet {
    if (ids instanceof IdSet) return ids;
    let set = IdSet.EMPTY;
    for (const id of ids) set = set.with(id);
    return set;
  }

  get size(): number {
    return this.root?.size ?? 0;
  }

  get lowest(): number | undefined {
    let node = this.root;
    while (node?.left) node = node.left;
    return node?.id;
  }

  get highest(): number | undefined {
    let node = this.root;
    while (node?.right) node = node.right;
    return node?.id;
  }

  has(id: number): boolean {
    return has(this.root, id);
  }

  with(id: number): IdSet {
    const { root } = this;
    return has(root, id)
      ? this
      : this.of(join(join(below(root, id), nodeOf(id, undefined, undefined)), above(root, id)));
  }

  without(id: number): IdSet {
    const { root } = this;
    return has(root, id) ? this.of(join(below(root, id), above(root, id))) : this;
  }

  upTo(max: number): IdSet {
    return this.of(below(this.root, max + 1));
  }

  /** Both ends are included. */
  between(min: number, max: number): IdSet {
    return this.of(below(above(this.root, min - 1), max + 1));
  }

  minus(other: IdSet): IdSet {
    return this.of(subtract(this.root, other.root));
  }

  /** The ids that only one of the two sets has. */
  differenceFrom(other: IdSet): number[] {
    return this.root === other.root ? [] : [...this.minus(other), ...other.minus(this)];
  }

  /** Ascending. */
  *[Symbol.iterator](): Iterator<number> {
    const path: Node[] = [];
    for (let node = this.root; node || path.length > 0; node = node.right) {
      for (; node; node = node.left) path.push(node);
      node = path.pop() as Node;
      yield node.id;
    }
  }

  toString(): string {
    return [...this].join();
  }

  private of(root: Tree): IdSet {
    return root === this.root ? this : root ? new IdSet(root) : IdSet.EMPTY;
  }
}
