// The difference between two JSON values. Applying it shares whatever has not changed, so the
// world views of a long run take little more memory than their differences.

/** A run of the old list's items, one old item changed, or a new item. */
type Piece = readonly [start: number, count: number] | { readonly at: number; readonly patch: Patch } | Replacement;

/** Without `to`, the field is gone. */
interface Replacement {
  readonly to?: unknown;
}

export type Patch = Replacement | { readonly fields: Readonly<Record<string, Patch>> } | { readonly pieces: Piece[] };

type Fields = Readonly<Record<string, unknown>>;

function hasFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Undefined if the two values are equal. Objects' keys must be the program's own, never users' text. */
export function patchBetween(before: unknown, after: unknown): Patch | undefined {
  if (before === after) return undefined;
  if (Array.isArray(before) && Array.isArray(after)) return patchList(before, after);
  if (!hasFields(before) || !hasFields(after)) return { to: after };
  let fields: Record<string, Patch> | undefined;
  for (const key of Object.keys({ ...before, ...after })) {
    const patch = patchBetween(before[key], after[key]);
    if (patch) fields = { ...fields, [key]: patch };
  }
  return fields && { fields };
}

function identityOf(item: unknown): unknown {
  return (hasFields(item) ? (item.name ?? item.id) : undefined) ?? JSON.stringify(item);
}

function patchList(before: readonly unknown[], after: readonly unknown[]): Patch | undefined {
  let places: Map<unknown, number> | undefined;
  const pieces: Piece[] = [];
  let run: [number, number] | undefined;
  let next = 0;
  for (const item of after) {
    let at: number | undefined = next;
    if (next >= before.length || (before[next] !== item && identityOf(before[next]) !== identityOf(item))) {
      places ??= new Map(before.map((old, index) => [identityOf(old), index]));
      at = places.get(identityOf(item));
    }
    const patch = at === undefined ? undefined : patchBetween(before[at], item);
    if (at === undefined || patch) {
      pieces.push(at !== undefined && patch ? { at, patch } : { to: item });
      run = undefined;
    } else if (run && at === next) {
      run[1]++;
    } else {
      run = [at, 1];
      pieces.push(run);
    }
    if (at !== undefined) next = at + 1;
  }
  const isSame = before.length === after.length && (after.length === 0 || run?.[1] === after.length);
  return isSame ? undefined : { pieces };
}

/** The value after each patch in turn. */
export function applyPatches<T>(patches: readonly (Patch | undefined)[]): T[] {
  const values: T[] = [];
  for (const patch of patches) values.push(applyPatch(values.at(-1), patch) as T);
  return values;
}

export function applyPatch(before: unknown, patch: Patch | undefined): unknown {
  if (!patch) return before;
  if ("fields" in patch) {
    const after = { ...(before as Fields) };
    for (const [key, inner] of Object.entries(patch.fields)) after[key] = applyPatch(after[key], inner);
    return after;
  }
  if (!("pieces" in patch)) return patch.to;
  const items = before as readonly unknown[];
  return patch.pieces.flatMap((piece) => {
    if ("length" in piece) return items.slice(piece[0], piece[0] + piece[1]);
    return ["at" in piece ? applyPatch(items[piece.at], piece.patch) : piece.to];
  });
}
