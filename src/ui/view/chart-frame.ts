// The part of the timeline that is in view, and the measures that all its shapes share.

export interface Frame {
  /** A moment's distance from the left edge, in pixels. */
  readonly x: (at: number) => number;
  readonly width: number;
  readonly rowHeight: number;
  /** The moments in view. */
  readonly first: number;
  readonly last: number;
  /** The outcome of a span that ends after this moment is hidden, so that a lesson does not give its answer away. */
  readonly known: number;
}

/** Gives a test that passes a shape only if it ends at least `gap` pixels from the last one that passed in its row. */
export function thinner(gap: number): (row: unknown, right: number) => boolean {
  const reached = new Map<unknown, number>();
  return (row, right) => {
    if (Math.abs(right - (reached.get(row) ?? Number.NEGATIVE_INFINITY)) < gap) return false;
    reached.set(row, right);
    return true;
  };
}

/** The clock's labels take the row above the lanes. */
export function rowTop(row: number, { rowHeight }: Pick<Frame, "rowHeight">): number {
  return (row + 1) * rowHeight + 1;
}

/** Estimates a label's width in pixels. It errs on the wide side, so that labels do not overprint. */
export function textWidth(text: string, { rowHeight }: Frame): number {
  return text.length * rowHeight * 0.43 + 14;
}
