// The `sql-file` step takes a script, or what a terminal showed for SHOW CREATE TABLE.
// Every pass here keeps the number of lines, so that a statement's line is its line in the file.
import { type ScriptStatement, splitStatements } from "../../emulator/hiveql/parser/split.js";
import { endOfComment, endOfQuoted } from "../../emulator/hiveql/parser/text.js";

const BORDER = /^\+-[-+]*\+\s*$/;
const ROW = /^\| ?(.*)\|\s*$/s;
const HEADER = /^\s*['"]?createtab_stmt['"]?\s*$/;
const PROMPT = /^(?:\d+: jdbc:[^>]*|hive(?: \(\w+\))?|beeline|(?:\. ?){3,})>(.*)$/s;
const LOG = /^(?:(?:\d[\d/:.,T -]+\s)?(?:\[[^\]]*\]:? )?(?:INFO|WARN|DEBUG)\b\s*[:[\w]|WARNING:|SLF4J:)/;
const CHATTER =
  /^(?:(?:No|[\d,]+) rows? (?:selected|affected)|Time taken:|Connecting to |Connected to:|Driver: |Transaction isolation:|Beeline version |Closing: |Logging initialized |Hive Session ID)/;
const CLIENT_ERROR = /^(?:FAILED|Error): /;
// biome-ignore lint/suspicious/noControlCharactersInRegex: what Beeline's --color prints
const COLOUR = /\u001b\[[\d;]*m/g;
const CREATE = /^CREATE (?:(?:TEMPORARY |EXTERNAL )*TABLE|(?:MATERIALIZED )?VIEW) /;
const PRINTED_TABLE = /^CREATE (?:TEMPORARY |EXTERNAL )*TABLE `[^\n]*`\( *\n/;
/** Hive 4 prints these after a table, with no semicolon before the first. */
const PRINTED_CONSTRAINT =
  /^ALTER TABLE (?:`\w+`\.)?`\w+` (?:ADD CONSTRAINT|CHANGE COLUMN) `.* (?:EN|DIS)ABLE (?:NO)?VALIDATE (?:NO)?RELY(?:;|$)/;
/** Hive 4.0.1 prints a DEFAULT with the table's name in the place of its database, and without the constraint's name. */
const PRINTED_DEFAULT = /^ALTER TABLE `(\w+)`\.`\1`( CHANGE COLUMN .*?) CONSTRAINT {2}(?=DEFAULT )/;

const PRINTED_NAME = /^CREATE (?:(?:TEMPORARY |EXTERNAL )*TABLE|(VIEW)) (?:`[^`\n]+`\.)?`(?:\w+\.)?(\w+)`/;

const AUTHORITY = /^[\w+.-]+:\/\/[^/]*\w$/;
const LITERAL = String.raw`'(?:[^'\\]|\\.)*'`;
const DELIMITER_KEYS = new Map([
  ["FIELDS TERMINATED BY", "field.delim"],
  ["COLLECTION ITEMS TERMINATED BY", "collection.delim"],
  ["MAP KEYS TERMINATED BY", "mapkey.delim"],
  ["LINES TERMINATED BY", "line.delim"],
  ["NULL DEFINED AS", "serialization.null.format"],
]);
const DELIMITER = `(${[...DELIMITER_KEYS.keys()].join("|")}) (${LITERAL})`;

/** `rewrite` maps URI prefixes to their replacements, inside string literals. */
export function readSqlFile(text: string, rewrite: Readonly<Record<string, string>>): ScriptStatement[] {
  const plain = text.replace(COLOUR, "");
  // In a file whose lines end in LF, a lone CR is no line end: it is a table's delimiter, which Hive prints raw.
  const lines = plain.split(plain.trimEnd().includes("\n") ? /\r?\n/ : /\r\n?|\n/);
  return afterWhatTheyName(repairDefaults(splitStatements(toScript(lines)))).map((statement) => ({
    text: rewriteUris(splitPrintedName(repairPrintedTable(statement.text)), rewrite),
    line: statement.line,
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

/** Blanks what the client printed around the statements, and ends each statement where the next one starts. */
function toScript(lines: string[]): string {
  const collected = isTranscript(lines);
  let closer = "";
  let previous = "";
  let boxEnd = 0;
  for (let index = 0; index < lines.length; index++) {
    if (closer === "" && index >= boxEnd && BORDER.test(lines[index] ?? "")) boxEnd = unbox(lines, index);
    let line = lines[index] ?? "";
    if (closer === "") {
      if (collected && index >= boxEnd) line = withoutChatter(line);
      const isPrinted = CREATE.test(line) || PRINTED_CONSTRAINT.test(line);
      if (isPrinted && !/\b(explain|extended|show)\s*$/i.test(previous)) line = `;${line}`;
      // A definition is missing here. Failing at this line is better than blaming the table before it.
      if (CLIENT_ERROR.test(line)) line = `;${line}`;
      // Hive 1.2 prints a backslash as it is, which would swallow the closing quote.
      line = line.replace(/^( {2}'[\w.]+'=')\\('[,)] *)$/, "$1\\\\$2");
    }
    closer = closerAfter(line, closer);
    if (line.trim() !== "") previous = line;
    lines[index] = line;
  }
  return lines.join("\n");
}

/** In a script, a line such as `OK` or `INFO string` is part of a statement and must stay. */
function isTranscript(lines: readonly string[]): boolean {
  let closer = "";
  for (const [index, line] of lines.entries()) {
    if (closer === "") {
      if ([BORDER, HEADER, PROMPT, CHATTER].some((sign) => sign.test(line))) return true;
      const logged = line === "OK" || LOG.test(line);
      if (logged && (index === 0 || CREATE.test(lines[index + 1] ?? ""))) return true;
      if (logged) continue;
    }
    closer = closerAfter(line, closer);
  }
  return false;
}

/** Strips the frame of the Beeline table that starts at `start`, and gives its end. Other results are blanked. */
function unbox(lines: string[], start: number): number {
  const cells: string[] = [];
  for (let index = start; index < lines.length; index++) {
    const line = lines[index] ?? "";
    const cell = BORDER.test(line) ? "" : ROW.exec(line)?.[1];
    const opensNextTable = index > start && BORDER.test(line) && BORDER.test(lines[index - 1] ?? "");
    if (cell === undefined || opensNextTable) break;
    cells.push(HEADER.test(cell) ? "" : withoutPadding(cell));
  }
  const isDefinition = cells.some((cell) => CREATE.test(cell));
  for (const [offset, cell] of cells.entries()) lines[start + offset] = isDefinition ? cell : "";
  return start + cells.length;
}

/** Spaces only: a raw tab or control character at the end of a row belongs to a property's value. */
function withoutPadding(cell: string): string {
  let end = cell.length;
  while (cell[end - 1] === " ") end--;
  return cell.slice(0, end);
}

function withoutChatter(line: string): string {
  const typed = PROMPT.exec(line)?.[1];
  // Hive prints names as they were asked for, so a USE at the prompt says where the next tables belong.
  if (typed !== undefined) return `;${/^\s*use\s+[\w`]+\s*;/i.exec(typed)?.[0] ?? ""}`;
  return line.trimEnd() === "OK" || HEADER.test(line) || LOG.test(line) || CHATTER.test(line) ? "" : line;
}

/**
 * Gives the text that closes the quote or comment that is open at the end of `line`. The caller passes the same
 * for the line before.
 */
function closerAfter(line: string, closerBefore: string): string {
  const text = (closerBefore === "*/" ? "/*" : closerBefore) + line;
  for (let offset = 0; offset < text.length; ) {
    const character = text.charAt(offset);
    const quoted = "'\"`".includes(character);
    const end = quoted ? endOfQuoted(text, offset) : endOfComment(text, offset);
    if (end < 0 && quoted) return character;
    if (end < 0 && text.startsWith("/*", offset)) return "*/";
    offset = end < 0 ? offset + 1 : end;
  }
  return "";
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

/** A URI starts a literal or follows a separator in it. The longest prefix wins, and nothing is replaced twice. */
function rewriteUris(text: string, rewrite: Readonly<Record<string, string>>): string {
  const prefixes = Object.keys(rewrite)
    .filter((prefix) => prefix !== "")
    .sort((a, b) => b.length - a.length)
    // A prefix that ends in a host or port means that very one, and a host takes its port with it.
    .map((prefix) => prefix.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + (AUTHORITY.test(prefix) ? "(?![\\w.-])" : ""));
  if (prefixes.length === 0) return text;
  const uris = new RegExp(`(?<=[\\s,;='"])(${prefixes.join("|")})(:\\d+)?`, "g");
  const replacement = (_: string, prefix: string, port = ""): string =>
    (rewrite[prefix] ?? prefix).replace(/['"\\]/g, "\\$&") + (AUTHORITY.test(prefix) ? "" : port);
  let result = "";
  for (let offset = 0; offset < text.length; ) {
    const character = text.charAt(offset);
    const close = "'\"`".includes(character) ? endOfQuoted(text, offset) : endOfComment(text, offset);
    const piece = text.slice(offset, close < 0 ? offset + 1 : close);
    result += character === "'" || character === '"' ? piece.replace(uris, replacement) : piece;
    offset += piece.length;
  }
  return result;
}
