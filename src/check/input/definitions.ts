// A warehouse's DDL, with the table or view that each statement is about.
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

/** The `db.name` of the table or view that the statement creates, if that can be read. */
export function createdName({ subject, creates }: Definition): string | undefined {
  return subject && creates && qualifiedName(subject);
}
