// SHOW and DESCRIBE. Each rule starts after its first word.
import type { ShowStatement } from "../ast/statement.js";
import { DdlGrammar } from "./ddl.js";
import { keywords } from "./grammar.js";

const FROM = keywords("from", "in");
const DATABASE = keywords("database", "schema");
const DESCRIBE_MODES = keywords("formatted", "extended");

export abstract class ShowGrammar extends DdlGrammar {
  protected readonly show = this.rule((): ShowStatement => {
    const databases = (): ShowStatement => ({ kind: "show-databases", pattern: this.after("LIKE", this.pattern) });
    return this.choose<ShowStatement>({
      DATABASES: databases,
      SCHEMAS: databases,
      TABLES: () => {
        const database = this.inDatabase();
        this.refuse({ WHERE: "SHOW TABLES ... WHERE" });
        return { kind: "show-tables", database, pattern: this.filter() };
      },
      VIEWS: () => ({ kind: "show-views", database: this.inDatabase(), pattern: this.filter() }),
      "MATERIALIZED VIEWS": () => ({
        kind: "show-materialized-views",
        database: this.inDatabase(),
        pattern: this.filter(),
      }),
      "TABLE EXTENDED": () => {
        const database = this.inDatabase();
        this.expect("LIKE");
        const pattern = this.pattern();
        return {
          kind: "show-table-extended",
          database,
          pattern,
          partition: this.after("PARTITION", this.partitionSpec),
        };
      },
      PARTITIONS: () => ({ kind: "show-partitions", ...this.tableOrPartition() }),
      COLUMNS: () => {
        this.oneOf(FROM);
        const table = this.tableName();
        const database = table.database ?? this.inDatabase();
        return { kind: "show-columns", table: { ...table, database }, pattern: this.filter() };
      },
      FUNCTIONS: () => ({ kind: "show-functions", pattern: this.filter() }),
      TBLPROPERTIES: () => ({
        kind: "show-tblproperties",
        table: this.tableName(),
        key: this.at("(") ? this.parenthesized(this.string) : undefined,
      }),
      "CREATE TABLE": () => ({ kind: "show-create-table", table: this.tableName() }),
      CREATE: () => {
        this.oneOf(DATABASE);
        return { kind: "show-create-database", name: this.name() };
      },
      TRANSACTIONS: () => ({ kind: "show-transactions" }),
      COMPACTIONS: () => ({ kind: "show-compactions" }),
      LOCKS: () => {
        const database = this.maybeOneOf(DATABASE) && this.name();
        const target = database === undefined && this.sees("identifier") ? this.tableOrPartition() : undefined;
        this.accept("EXTENDED");
        return { kind: "show-locks", database, ...target };
      },
    });
  });

  private inDatabase(): string | undefined {
    return this.maybeOneOf(FROM) && this.name();
  }

  private filter(): string | undefined {
    return (
      this.after("LIKE", this.pattern) ?? (this.sees("identifier") || this.sees("string") ? this.pattern() : undefined)
    );
  }

  private readonly pattern = this.rule((): string => {
    if (this.sees("string")) return this.string();
    const first = this.name();
    return this.after(".", () => `${first}.${this.name()}`) ?? first;
  });

  protected readonly describe = this.rule((): ShowStatement => {
    const database = (): ShowStatement => ({
      kind: "describe-database",
      extended: this.accept("EXTENDED"),
      name: this.name(),
    });
    return this.choose({ DATABASE: database, SCHEMA: database }, () => {
      const mode = this.maybeOneOf(DESCRIBE_MODES) ?? "plain";
      const target = this.tableOrPartition();
      const column = this.sees("identifier") ? this.name() : undefined;
      if (column !== undefined) this.refuse({ ".": "DESCRIBE of a nested field" });
      return { kind: "describe-table", mode, ...target, column };
    });
  });
}
