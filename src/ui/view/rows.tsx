import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { groupBy } from "../../collections/group-by.js";
import { plural } from "../../collections/plural.js";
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
  /** The rows that should be there and are not. They are drawn struck through. */
  readonly missing?: readonly Row[];
  /** The differing rows of the other side. They are not drawn here, but cells that look like theirs are escaped. */
  readonly beside?: readonly Row[];
  /** The rows are lines of one text, so they show whole and without quotes. */
  readonly isLayout?: boolean;
}

/** More rows would push the folders, or a message, out of sight. This many show of each mark, and of the others. */
const FOLDED_ROWS = 6;
/** With more columns, the one that differs may be out of sight. */
const MAX_UNFOLDED_COLUMNS = 3;

const MARKS = { ahead: "not on replica", extra: "only here", missing: "missing" };

/** The columns of the results that Hive lays out as text, with spaces that are no part of a value. */
const LAYOUTS = ["createtab_stmt", "col_name,data_type,comment"];

interface Line {
  readonly row: Row;
  readonly mark?: keyof typeof MARKS;
}

function linesOf({ rows, marked = [], mark = "extra", missing = [] }: RowsProps): Line[] {
  const unmatched = marked.map((row) => JSON.stringify(row));
  const lines = rows.toReversed().map((row): Line => {
    const found = unmatched.length > 0 ? unmatched.indexOf(JSON.stringify(row)) : -1;
    if (found >= 0) unmatched.splice(found, 1);
    return { row, mark: found >= 0 ? mark : undefined };
  });
  return [
    ...lines.reverse(),
    ...unmatched.map((row) => ({ row: JSON.parse(row) as Row, mark })),
    ...missing.map((row) => ({ row, mark: "missing" as const })),
  ];
}

/** The indexes of the columns to show while the table is folded: the first, and those whose values differ. */
function tellingColumns({ columns, marked = [], missing = [], beside = [] }: RowsProps): number[] {
  const others = missing.length > 0 ? missing : beside;
  const valuesOf = (rows: readonly Row[], column: number): string =>
    JSON.stringify(rows.map((row) => row[column]).sort());
  const differing = [...columns.keys()].filter((column) => valuesOf(marked, column) !== valuesOf(others, column));
  return columns.length > MAX_UNFOLDED_COLUMNS && differing.length > 0
    ? [...new Set([0, ...differing])]
    : [...columns.keys()];
}

export function Rows(props: RowsProps): VNode {
  const { columns, rowCount, missing = [], beside = [], isLayout = false } = props;
  const show = isLayout ? (cell: string): string => cell.trimEnd() : showCell;
  const [isUnfolded, unfold] = useState(isLayout);
  const lines = linesOf(props);
  const firstOfEach = new Set(
    [...groupBy(lines, ({ mark }) => mark).values()].flatMap((alike) => alike.slice(0, FOLDED_ROWS)),
  );
  const shown = lines.filter((line) => isUnfolded || firstOfEach.has(line));
  const shownColumns = isUnfolded ? [...columns.keys()] : tellingColumns(props);
  const moreRows = Math.max(rowCount + missing.length, lines.length) - shown.length;
  const moreColumns = columns.length - shownColumns.length;
  const more = [moreRows > 0 && plural(moreRows, "more row"), moreColumns > 0 && plural(moreColumns, "more column")]
    .filter(Boolean)
    .join(", and ");
  const canUnfold = shown.length < lines.length || moreColumns > 0;
  const cells = distinguish([...shown.map(({ row }) => row), ...beside]);
  return (
    <div class={isLayout ? "rows layout" : "rows"}>
      <table>
        <thead>
          <tr>
            {shownColumns.map((column) => (
              <th>{columns[column]}</th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {shown.map(({ mark }, index) => (
            <tr class={mark}>
              {shownColumns.map((column) => {
                const cell = cells[index]?.[column];
                return (
                  <td>
                    <div>{cell === null ? <i>NULL</i> : cell !== undefined && show(cell)}</div>
                  </td>
                );
              })}
              <td class="mark">{mark && MARKS[mark]}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length === 0 && <p class="aside">no rows</p>}
      {more && !canUnfold && <p class="aside">and {more}</p>}
      {canUnfold && (
        <button type="button" class="aside" onClick={() => unfold(true)}>
          and {more}
        </button>
      )}
    </div>
  );
}

export function ResultRows(props: RowsProps): VNode {
  return <Rows {...props} isLayout={LAYOUTS.includes(props.columns.join())} />;
}

export function DifferingRows({ rows: { columns, missing, unexpected } }: { rows: RowDifference }): VNode {
  return <Rows columns={columns} rows={[]} rowCount={0} marked={unexpected} missing={missing} />;
}
