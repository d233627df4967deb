import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { RowDifference } from "../../invariants/verdicts/violation.js";
import type { Row } from "../../scenario/expect/match-rows.js";
import { distinguish, showCell } from "../../scenario/narration/printable.js";

interface RowsProps {
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  readonly rowCount: number;
  /** Highlighted, and added if they are not among `rows`. */
  readonly marked?: readonly Row[];
  readonly mark?: "ahead" | "extra";
  /** Drawn as outlines of rows that are not there. */
  readonly missing?: readonly Row[];
  /** Drawn elsewhere, and not to be mistaken for these. */
  readonly beside?: readonly Row[];
}

/** More rows would push the folders out of sight. Rows that differ always show. */
const FOLDED_ROWS = 6;

const MARKS = { ahead: "not on replica", extra: "only here", missing: "missing" };

export function Rows(props: RowsProps): VNode {
  const { columns, rows, rowCount, marked = [], mark = "extra", missing = [], beside = [] } = props;
  const unmatched = marked.map((row) => JSON.stringify(row));
  const lines: { row: Row; mark?: keyof typeof MARKS }[] = rows.toReversed().map((row) => {
    const found = unmatched.length > 0 ? unmatched.indexOf(JSON.stringify(row)) : -1;
    if (found >= 0) unmatched.splice(found, 1);
    return { row, mark: found >= 0 ? mark : undefined };
  });
  lines.reverse().push(...unmatched.map((row) => ({ row: JSON.parse(row) as Row, mark })));
  const [isUnfolded, unfold] = useState(false);
  const shown = lines.filter((line, index) => isUnfolded || line.mark || index < FOLDED_ROWS);
  const [more, canUnfold] = [rowCount - shown.length, shown.length < lines.length];
  shown.push(...missing.map((row) => ({ row, mark: "missing" as const })));
  const cells = distinguish([...shown.map(({ row }) => row), ...beside]);
  return (
    <div class="rows">
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th>{column}</th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {shown.map(({ mark }, index) => (
            <tr class={mark}>
              {cells[index]?.map((cell) => (
                <td title={cell ?? undefined}>{cell === null ? <i>NULL</i> : showCell(cell)}</td>
              ))}
              <td class="mark">{mark && MARKS[mark]}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length === 0 && <p class="aside">no rows</p>}
      {more > 0 && !canUnfold && <p class="aside">and {more} more</p>}
      {canUnfold && (
        <button type="button" class="aside" onClick={() => unfold(true)}>
          and {more} more
        </button>
      )}
    </div>
  );
}

export function DifferingRows({ rows: { columns, missing, unexpected } }: { rows: RowDifference }): VNode {
  return <Rows columns={columns} rows={[]} rowCount={0} marked={unexpected} missing={missing} />;
}
