// Makes the definitions that SHOW CREATE TABLE prints into statements that Hive accepts, in an order that works.
import type { ScriptStatement } from "../../emulator/hiveql/parser/split.js";

export const CREATE = /^CREATE (?:(?:TEMPORARY |EXTERNAL )*TABLE|(?:MATERIALIZED )?VIEW) /;
const PRINTED_TABLE = /^CREATE (?:TEMPORARY |EXTERNAL )*TABLE `[^\n]*`\( *\n/;
/** Hive 4 prints these after a table, with no semicolon before the first. */
export const PRINTED_CONSTRAINT =
  /^ALTER TABLE (?:`\w+`\.)?`\w+` (?:ADD CONSTRAINT|CHANGE COLUMN) `.* (?:EN|DIS)ABLE (?:NO)?VALIDATE (?:NO)?RELY(?:;|$)/;
/** Hive 4.0.1 prints a DEFAULT with the table's name in the place of its database, and without the constraint's name. */
const PRINTED_DEFAULT = /^ALTER TABLE `(\w+)`\.`\1`( CHANGE COLUMN .*?) CONSTRAINT {2}(?=DEFAULT )/;

const PRINTED_NAME = /^CREATE (?:(?:TEMPORARY |EXTERNAL )*TABLE|(VIEW)) (?:`[^`\n]+`\.)?`(?:\w+\.)?(\w+)`/;

const LITERAL = String.raw`'(?:[^'\\]|\\.)*'`;
const DELIMITER_KEYS = new Map([
  ["FIELDS TERMINATED BY", "field.delim"],
  ["COLLECTION ITEMS TERMINATED BY", "collection.delim"],
  ["MAP KEYS TERMINATED BY", "mapkey.delim"],
  ["LINES TERMINATED BY", "line.delim"],
  ["NULL DEFINED AS", "serialization.null.format"],
]);
const DELIMITER = `(${[...DELIMITER_KEYS.keys()].join("|")}) (${LITERAL})`;

/** Statements that a person wrote stay as they are. */
export function repairPrintedDdl(statements: readonly ScriptStatement[]): ScriptStatement[] {
  return afterWhatTheyName(repairDefaults(statements)).map(({ text, line }) => ({
    text: splitPrintedName(repairPrintedTable(text)),
    line,
  }));
}

/** Gives each printed DEFAULT the name of the table that was printed before it. */
function repairDefaults(statements: readonly ScriptStatement[]): ScriptStatement[] {
  let table: string | undefined;
  return statements.map((statement) => {
    const { text } = statement;
    if (PRINTED_TABLE.test(text)) table = text.slice(text.indexOf("`"), text.indexOf("`(") + 1);
    return table ? { ...statement, text: text.replace(PRINTED_DEFAULT, `ALTER TABLE ${table}$2 `) } : statement;
  });
}

/**
 * Moves each printed view after the tables and views that it reads, and each printed foreign key after all other keys.
 * People collect definitions in the order of SHOW TABLES, which is by name.
 */
function afterWhatTheyName(statements: readonly ScriptStatement[]): ScriptStatement[] {
  const ordered: ScriptStatement[] = [];
  let views: { name: string; reads: string[]; statement: ScriptStatement }[] = [];
  const foreignKeys: ScriptStatement[] = [];
  const flush = (): void => {
    for (const key of foreignKeys.splice(0)) ordered.push(key);
    while (views.length > 0) {
      const pending = new Map<string, number>();
      for (const { name } of views) pending.set(name, (pending.get(name) ?? 0) + 1);
      const waiting = views.filter(({ name, reads }) =>
        reads.some((read) => (pending.get(read) ?? 0) > Number(read === name)),
      );
      const blocked = new Set(waiting.length < views.length ? waiting : []);
      for (const view of views) if (!blocked.has(view)) ordered.push(view.statement);
      views = [...blocked];
    }
  };
  for (const statement of statements) {
    const [, isView, name] = PRINTED_NAME.exec(statement.text) ?? [];
    if (isView && name) {
      const reads = Array.from(statement.text.matchAll(/`\.`(\w+)(?=`)/g), ([, read = ""]) => read);
      views.push({ name, reads, statement });
    } else if (PRINTED_CONSTRAINT.test(statement.text)) {
      (statement.text.includes("` FOREIGN KEY (") ? foreignKeys : ordered).push(statement);
    } else {
      // Nothing moves past a USE, or anything else that a person wrote.
      if (!PRINTED_TABLE.test(statement.text)) flush();
      ordered.push(statement);
    }
  }
  flush();
  return ordered;
}

/** SHOW CREATE TABLE prints a few things that Hive itself cannot read back. */
function repairPrintedTable(text: string): string {
  if (!PRINTED_TABLE.test(text)) return text;
  return (
    text
      // Struct fields and bucket columns come without backquotes, even if they are reserved words.
      .replace(/^( {2}`[^`\n]+` )(\S*struct<\S+)/gm, (_, column: string, type: string) => {
        return column + type.replace(/(?<=[<,])([^<>,:()`]+):/g, "`$1`:");
      })
      .replace(/^((?:CLUSTERED|SORTED|SKEWED) BY \()((?:`[^`]*`|[^)`])*)/gm, (_, clause: string, names: string) => {
        return clause + names.replace(/(?:`[^`]*`|[^,`])+/g, (item) => backquote(item, clause.startsWith("SORTED")));
      })
      // A table without columns or without properties gets an empty list.
      .replace(/^([^\n]*`)\( *\n *\)/, "$1\n")
      .replace(/\nTBLPROPERTIES \(\s*\)$/, "")
      // Hive 1.2 follows DELIMITED with SERDEPROPERTIES, which only SERDE takes.
      .replace(new RegExp(`^ROW FORMAT DELIMITED((?:\\s+${DELIMITER})+\\s+)WITH SERDEPROPERTIES \\(`, "ms"), asSerde)
  );
}

/** SHOW CREATE TABLE prints `db.table` inside one pair of backquotes, which HDP 3.1.5 refuses. */
function splitPrintedName(text: string): string {
  return CREATE.test(text) ? text.replace(/^([A-Z ]+ `\w+)\.(?=\w+`(?:\(|\n| [A-Z(]))/, "$1`.`") : text;
}

/** A name may have several words, and in a sort order a direction follows it. */
function backquote(item: string, hasDirection: boolean): string {
  const name = (hasDirection ? item.replace(/ (?:ASC|DESC)(?: NULLS (?:FIRST|LAST))?\s*$/, "") : item).trim();
  return name === "" || name.includes("`") ? item : item.replace(name, () => `\`${name}\``);
}

function asSerde(_: string, delimiters: string): string {
  const properties = delimiters.replace(new RegExp(DELIMITER, "gs"), (_, clause: string, value: string) => {
    return `'${DELIMITER_KEYS.get(clause)}'=${value},`;
  });
  return `ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' WITH SERDEPROPERTIES (${properties}`;
}
