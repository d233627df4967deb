// Names, literals, properties and partition specs.
import { GENERIC_ERROR, semanticError } from "../../values/errors.js";
import type { PartitionSpec, Properties } from "../ast/ddl.js";
import { place } from "../ast/positions.js";
import type { TableName } from "../ast/query.js";
import { Grammar } from "./grammar.js";
import { unescapeString, unquoteName } from "./text.js";

export function toProperties(entries: readonly (readonly [string, string | undefined])[] = []): Properties {
  const properties: Record<string, string> = Object.create(null);
  for (const [key, value] of entries) if (value !== undefined) properties[key] = value;
  return properties;
}

export abstract class TermGrammar extends Grammar {
  protected nameAsTyped(): string {
    return unquoteName(this.takeName().image);
  }

  protected name(): string {
    return this.nameAsTyped().toLowerCase();
  }

  protected readonly names = this.rule(() => this.tuple(() => this.name()));

  /** Whether a name stands next that does not open a clause: LIMIT, SORT and the like are valid names. */
  protected seesAlias(ahead = 1): boolean {
    if (!this.sees("identifier", ahead) || this.spelling(ahead + 1) === "BY") return false;
    return !(this.spelling(ahead) === "LIMIT" && this.sees("number", ahead + 1));
  }

  protected alias(): string | undefined {
    return this.accept("AS") || this.seesAlias() ? this.name() : undefined;
  }

  protected readonly tableName = this.rule((): TableName => {
    const at = this.position();
    const parts = [this.nameAsTyped(), this.after(".", () => this.nameAsTyped())];
    const [first = "", second] = parts.map((part) => part?.toLowerCase());
    const typed = parts.filter((part) => part !== undefined).join(".");
    const spelling = typed === typed.toLowerCase() ? {} : { typed };
    const dotted = [first, second].find((name) => name?.includes("."));
    if (dotted && this.dialect.refusesDottedName?.(dotted)) {
      const problem = `Table or database name may not contain dot(.) character '${dotted}'`;
      throw semanticError(GENERIC_ERROR, place(at) + problem);
    }
    if (second !== undefined) return { database: first, name: second, ...spelling };
    // SHOW CREATE TABLE prints `db.table` inside one pair of backquotes.
    const [database, name, ...rest] = first.split(".");
    return database && name && rest.length === 0 ? { database, name, ...spelling } : { name: first, ...spelling };
  });

  /** Adjacent literals are one string, so 'it''s' is its. */
  protected readonly string = this.rule((): string => {
    let value = unescapeString(this.take("string").image);
    while (this.sees("string")) {
      value += unescapeString(this.take("string").image);
    }
    return value;
  });

  protected integer(): number {
    if (!/^\d+$/.test(this.peek(1).image)) this.fail();
    const { image } = this.take("number");
    // Ids are Java longs, and Long.MAX_VALUE is a common way to say "no bound".
    return Math.min(Number(image), Number.MAX_SAFE_INTEGER);
  }

  protected readonly properties = this.rule((): Properties => {
    const entries = this.tuple((): [string, string] => {
      const key = this.string();
      this.expect("=");
      return [key, this.string()];
    });
    return toProperties(entries);
  });

  protected propertiesAfter(phrase: string): Properties {
    return this.after(phrase, this.properties) ?? toProperties();
  }

  /** A constant as the text of its value. */
  protected readonly constant = this.rule((): string => {
    this.refuse({
      NULL: "NULL as a partition or skew value",
      CURRENT_DATE: "CURRENT_DATE as a partition value",
      CURRENT_TIMESTAMP: "CURRENT_TIMESTAMP as a partition value",
    });
    if (this.sees("string")) return this.string();
    if (this.sees("number")) return this.take("number").image.replace(/(?:[YSL]|B?D)$/i, "");
    return this.choose({ TRUE: () => "true", FALSE: () => "false", DATE: this.string, TIMESTAMP: this.string });
  });

  /** What follows the word PARTITION. */
  protected readonly partitionSpec = this.rule(
    (): PartitionSpec =>
      this.tuple(() => {
        const name = this.name();
        const value = this.after("=", this.constant);
        return value === undefined ? { name } : { name, value };
      }),
  );

  protected tableOrPartition(): { table: TableName; partition?: PartitionSpec } {
    return { table: this.tableName(), partition: this.after("PARTITION", this.partitionSpec) };
  }
}
