// A warehouse's DDL, with the table or view that each statement is about.
import { groupBy } from "../../collections/group-by.js";
import { unquoteName } from "../../emulator/hiveql/parser/text.js";
import { qualifiedName, type TableRef } from "../../emulator/metastore/objects/objects.js";
import type { InputStatement } from "./beeline-script.js";

export interface Definition extends InputStatement {
  /** The current database when it runs. */
  readonly database: string;
  /** The table or view that it creates, alters or drops, if its name can be read. */
  readonly subject?: TableRef;
  /** What it creates, by its opening words. */
  readonly creates?: "database" | "table" | "external table" | "view";
  /** No name or USE says the subject's database, so `database` is a guess. */
  readonly isDatabaseAssumed?: boolean;
}

const NAME = "(`(?:[^`]|``)+`|\\w+)";
const OPENING =
  /^(create|alter|drop)\s+(?:or\s+replace\s+)?(?:(external|transactional|managed|materialized)\s+)?(table|view)\b\s*(?:if\s+(?:not\s+)?exists\b\s*)?/i;
/** A name that goes on in another character, such as `db_${env}`, is not the name that it starts with. */
const SUBJECT = new RegExp(String.raw`^${NAME}(?:\s*\.\s*${NAME})?(?=[\s(]|--|/\*|$|(?<=\x60)\w)`);
const USE = new RegExp(String.raw`^use\s+${NAME}$`, "i");
const DATABASE_STATEMENT = /^(create|drop)\s+(?:database|schema)\s/i;
const DATABASE_DIRECTORY = /\bLOCATION\s+['"][^'"]*\/(\w+)\.db\/[^'"]+['"]/i;

const nameOf = (typed: string): string => unquoteName(typed).toLowerCase();

/** The database that a statement changes to, if it is a USE. */
export function usedDatabase({ text }: InputStatement): string | undefined {
  const [, typed] = USE.exec(text) ?? [];
  return typed && nameOf(typed);
}

/**
 * Takes the statements of one file. SHOW CREATE TABLE prints a name as it was asked for, often without its database.
 * Unless a USE says more, a location such as `sales.db/orders` then tells the database. A statement without one gets
 * the database that the file's locations agree on.
 */
export function definitionsOf(statements: readonly InputStatement[]): Definition[] {
  const hintOf = ({ text }: InputStatement): string | undefined => DATABASE_DIRECTORY.exec(text)?.[1]?.toLowerCase();
  const unqualified = statements.filter(({ text }) => openingOf(text).dbName === undefined);
  const [agreed = "default", ...rivals] = new Set(unqualified.flatMap((statement) => hintOf(statement) ?? []));
  let used: string | undefined;
  return statements.flatMap((statement): Definition[] => {
    const { text } = statement;
    const next = usedDatabase(statement);
    used = next ?? used;
    const verb = DATABASE_STATEMENT.exec(text)?.[1]?.toLowerCase();
    // The emulated warehouse starts empty, so there is no database to drop.
    if (next || verb === "drop") return [];
    if (verb) return [{ ...statement, database: "default", creates: "database" }];
    const { dbName, tableName, creates } = openingOf(text);
    const database = used ?? dbName ?? hintOf(statement) ?? (rivals.length > 0 ? "default" : agreed);
    if (tableName === undefined) return [{ ...statement, database, creates }];
    const subject = { dbName: dbName ?? database, tableName };
    return [{ ...statement, database, subject, creates, isDatabaseAssumed: !dbName && !used }];
  });
}

function openingOf(text: string): Pick<Definition, "creates"> & Partial<TableRef> {
  const [opening, verb, adjective, noun] = OPENING.exec(text.toLowerCase()) ?? [];
  if (!opening) return {};
  const [, first, second] = SUBJECT.exec(text.slice(opening.length)) ?? [];
  const parts = first && second ? [first, second].map(nameOf) : first ? nameOf(first).split(".") : [];
  const [tableName, dbName] = parts.reverse();
  const table = adjective === "external" ? "external table" : "table";
  return { dbName, tableName, creates: verb !== "create" ? undefined : noun === "view" ? "view" : table };
}

export function createsTableOrView({ creates }: Definition): boolean {
  return creates !== undefined && creates !== "database";
}

/** Every `db.name` that a statement may mean. Most are columns or keywords, so look them up among real names. */
export function namesIn(text: string, database: string): Set<string> {
  const chains =
    text
      .replaceAll("`", "")
      .toLowerCase()
      .match(/\w+(?:\.\w+)?/g) ?? [];
  return new Set(chains.map((chain) => (chain.includes(".") ? chain : `${database}.${chain}`)));
}

const LITERAL_OR_COMMENT = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|--.*/g;
/** The words that a table's name follows, each with the rest of a list such as `FROM a x, b y`. */
const TABLE_LIST =
  /\b(?:from|join|like|references|into|table|update|using)\b[\s(]*(?=([\w.]+(?:(?:\s+as)?(?:\s+\w+)?\s*,\s*[\w.]+)*))/g;
/** A list may go on after a subquery or a join condition. There only a database tells a table from a column. */
const LISTED_LATER = /,\s*(\w+\.\w+)/g;

/** The `db.name` of each table or view that a statement uses. Unlike `namesIn`, it passes over columns and comments. */
export function tablesIn(text: string, database: string): Set<string> {
  const code = text.replace(LITERAL_OR_COMMENT, " ").replaceAll("`", "").toLowerCase();
  const lists = [...code.matchAll(TABLE_LIST), ...code.matchAll(LISTED_LATER)].map(([, list = ""]) => list);
  const items = lists.flatMap((list) => list.split(",")).map((item) => item.trim().split(/\s/)[0]);
  return namesIn(items.join(" "), database);
}

const FOREIGN_KEY = /^alter\s[^(]*\sforeign\s+key\b/i;
const ADDED_KEY = /^alter\s[^(]*\s(?:primary\s+key|unique)\s*\(/i;

/**
 * Puts each statement after the creation of what it names, and a foreign key after the keys that it may refer to, since people collect definitions in alphabetical order.
 * With `wanted`, it leaves out the tables and views that those names do not need.
 */
export function inCreationOrder(definitions: readonly Definition[], wanted?: ReadonlySet<string>): Definition[] {
  const bySubject = groupBy(definitions, ({ subject }) => subject && qualifiedName(subject));
  const seen = new Set<Definition>();
  const ordered: Definition[] = [];
  const add = (definition: Definition): void => {
    if (seen.has(definition)) return;
    seen.add(definition);
    const { text, database, subject } = definition;
    for (const name of [...(subject ? [qualifiedName(subject)] : []), ...tablesIn(text, database)]) {
      const about = bySubject.get(name) ?? [];
      const creation = about.findIndex(({ creates }) => creates);
      // A DROP before the CREATE must stay before it.
      if (!about.includes(definition)) about.slice(0, wanted ? undefined : creation + 1).forEach(add);
      else if (/^alter/i.test(text))
        about
          .slice(0, creation + 1)
          .filter((each) => !/^alter/i.test(each.text))
          .forEach(add);
      if (FOREIGN_KEY.test(text)) about.filter((each) => ADDED_KEY.test(each.text)).forEach(add);
    }
    ordered.push(definition);
  };
  definitions.filter(({ creates }) => creates === "database").forEach(add);
  for (const definition of definitions) {
    const { subject } = definition;
    if (!wanted || (subject ? wanted.has(qualifiedName(subject)) : /^(set|create)\s/i.test(definition.text)))
      add(definition);
  }
  return ordered;
}
