// CREATE TABLE, and the clauses that other statements share with it.
import { uncodedError } from "../../values/errors.js";
import { checkLimit } from "../../values/limits.js";
import type {
  Bucketing,
  ColumnDefinition,
  ConstraintDefinition,
  CreateTable,
  Skew,
  StorageClause,
} from "../ast/ddl.js";
import { DESCENDING, NULL_ORDERS } from "./expressions.js";
import { meanings } from "./grammar.js";
import { QueryGrammar } from "./queries.js";
import { toProperties } from "./terms.js";

const TABLE_CONSTRAINTS = ["CONSTRAINT", "PRIMARY", "FOREIGN", "UNIQUE", "CHECK ("];
const COLUMN_CONSTRAINTS = new Set(["CONSTRAINT", "PRIMARY", "UNIQUE", "REFERENCES", "NOT", "DEFAULT", "CHECK"]);
const VALIDATE = meanings({ VALIDATE: true, NOVALIDATE: false });
const RELY = meanings({ RELY: true, NORELY: false });

type ConstraintState = Pick<ConstraintDefinition, "enable" | "validate" | "rely">;

export abstract class TableGrammar extends QueryGrammar {
  protected readonly createTable = this.rule((): CreateTable => {
    const temporary = this.accept("TEMPORARY");
    const transactional = this.accept("TRANSACTIONAL");
    const external = this.accept("EXTERNAL");
    const managed = !external && this.afterInHive4("MANAGED", () => ({ managed: true }));
    this.expect("TABLE");
    const ifNotExists = this.accept("IF NOT EXISTS");
    const table = this.tableName();
    const like = this.after("LIKE", this.tableName);
    const constraints: ConstraintDefinition[] = [];
    const blank = { columns: [], partitionedBy: [], partitionedByNames: [] };
    const definition = like ? blank : this.tableDefinition(constraints);
    return {
      kind: "create-table",
      ...{ table, temporary, transactional, external, ifNotExists, like, constraints, ...definition, ...managed },
      storage: this.storage(),
      location: this.after("LOCATION", this.string),
      properties: this.propertiesAfter("TBLPROPERTIES"),
      as: like ? undefined : this.after("AS", this.query),
    };
  });

  private tableDefinition(
    constraints: ConstraintDefinition[],
  ): Pick<CreateTable, "columns" | "comment" | "partitionedBy" | "partitionedByNames" | "bucketing" | "skewedBy"> {
    const columns: ColumnDefinition[] = [];
    const element = (): number =>
      TABLE_CONSTRAINTS.some((phrase) => this.at(phrase))
        ? constraints.push(this.tableConstraint())
        : columns.push(this.column(constraints));
    if (this.at("(")) this.tuple(element);
    checkLimit("columns", columns.length, "a table of more than # columns");
    const comment = this.after("COMMENT", this.string);
    const partitioning = this.after("PARTITIONED BY", () =>
      this.spelling(3) === "," || this.spelling(3) === ")"
        ? { partitionedByNames: this.names() }
        : { partitionedBy: this.tuple(() => this.column(constraints)) },
    );
    return {
      columns,
      comment,
      partitionedBy: partitioning?.partitionedBy ?? [],
      partitionedByNames: partitioning?.partitionedByNames ?? [],
      bucketing: this.after("CLUSTERED BY", this.bucketing),
      skewedBy: this.after("SKEWED BY", this.skew),
    };
  }

  /** A column may carry a constraint only where there is a list to add it to. */
  protected column(constraints?: ConstraintDefinition[]): ColumnDefinition {
    const name = this.name();
    const type = this.type();
    if (constraints && COLUMN_CONSTRAINTS.has(this.spelling()))
      constraints.push({ ...this.columnConstraint(), columns: [name] });
    const comment = this.after("COMMENT", this.string);
    return comment === undefined ? { name, type } : { name, type, comment };
  }

  private readonly columnConstraint = this.rule((): Omit<ConstraintDefinition, "columns"> => {
    const name = this.after("CONSTRAINT", () => this.name());
    const constraint = this.choose<Omit<ConstraintDefinition, "columns">>({
      "NOT NULL": () => ({ kind: "not-null" }),
      "PRIMARY KEY": () => ({ kind: "primary-key" }),
      UNIQUE: () => ({ kind: "unique" }),
      DEFAULT: () => ({ kind: "default", expression: this.withText(this.atom).text }),
      CHECK: () => ({ kind: "check", expression: this.checkText() }),
      REFERENCES: () => ({ kind: "foreign-key", references: { table: this.tableName(), columns: this.names() } }),
    });
    return { name, ...constraint, ...this.constraintState() };
  });

  protected readonly tableConstraint = this.rule((): ConstraintDefinition => {
    const name = this.after("CONSTRAINT", () => this.name());
    const constraint = this.choose<ConstraintDefinition>({
      "PRIMARY KEY": () => ({ kind: "primary-key", columns: this.names() }),
      UNIQUE: () => ({ kind: "unique", columns: this.names() }),
      CHECK: () => ({ kind: "check", columns: [], expression: this.checkText() }),
      "FOREIGN KEY": () => {
        const columns = this.names();
        this.expect("REFERENCES");
        return { kind: "foreign-key", columns, references: { table: this.tableName(), columns: this.names() } };
      },
    });
    return { name, ...constraint, ...this.constraintState() };
  });

  private checkText(): string {
    return this.parenthesized(() => this.withText(this.expression).text);
  }

  private readonly constraintState = this.rule((): ConstraintState => {
    const validated = (enable: boolean): ConstraintState => ({
      enable,
      validate: this.maybeOneOf(VALIDATE),
      rely: this.maybeOneOf(RELY),
    });
    return this.choose<ConstraintState>(
      {
        ENABLE: () => validated(true),
        DISABLE: () => validated(false),
        ENFORCED: () => ({ enable: true, rely: this.maybeOneOf(RELY) }),
        "NOT ENFORCED": () => ({ enable: false, rely: this.maybeOneOf(RELY) }),
      },
      () => ({}),
    );
  });

  protected readonly bucketing = this.rule((): Bucketing => {
    const columns = this.names();
    const sortKey = (): Bucketing["sortedBy"][number] => {
      const key = { name: this.name(), descending: this.maybeOneOf(DESCENDING) ?? false };
      const nulls = this.after("NULLS", () => this.oneOf(NULL_ORDERS));
      const usual = key.descending === !this.dialect.hasHive4Clauses ? "last" : "first";
      if (nulls && nulls !== usual) this.unsupported("SORTED BY with another order of nulls");
      return key;
    };
    const sortedBy = this.after("SORTED BY", () => this.tuple(sortKey)) ?? [];
    this.expect("INTO");
    const count = this.integer();
    this.expect("BUCKETS");
    return { columns, sortedBy, count };
  });

  protected readonly skew = this.rule((): Skew => {
    const columns = this.names();
    this.expect("ON");
    const values = this.tuple(() => (this.at("(") ? this.tuple(this.constant) : [this.constant()]));
    return { columns, values, storedAsDirectories: this.accept("STORED AS DIRECTORIES") };
  });

  protected readonly storage = this.rule((): StorageClause => {
    const row = this.after("ROW FORMAT", () =>
      this.choose<StorageClause>({
        SERDE: () => ({ serde: this.string(), serdeProperties: this.propertiesAfter("WITH SERDEPROPERTIES") }),
        DELIMITED: this.delimiters,
      }),
    );
    const file = this.after("STORED", () =>
      this.choose<Partial<StorageClause>>({
        "AS INPUTFORMAT": () => this.formatClasses(),
        AS: () => ({ format: this.formatName() }),
        BY: () => ({ handler: this.string(), serdeProperties: this.propertiesAfter("WITH SERDEPROPERTIES") }),
      }),
    );
    this.refuse({ INPUTDRIVER: "INPUTDRIVER and OUTPUTDRIVER" });
    const entries = [row, file].flatMap((clause) => Object.entries(clause?.serdeProperties ?? {}));
    return { ...row, ...file, serdeProperties: toProperties(entries) };
  });

  protected formatName(): string {
    this.refuse(this.inHive4({ JSONFILE: "the file format JSONFILE" }));
    return this.name();
  }

  /** What follows the word INPUTFORMAT. */
  protected formatClasses(): Pick<StorageClause, "inputFormat" | "outputFormat"> {
    const inputFormat = this.string();
    this.expect("OUTPUTFORMAT");
    return { inputFormat, outputFormat: this.string() };
  }

  private readonly delimiters = this.rule((): StorageClause => {
    const field = this.after("FIELDS TERMINATED BY", this.string);
    const serdeProperties = toProperties([
      ["field.delim", field],
      ["serialization.format", field],
      ["escape.delim", this.after("ESCAPED BY", this.string)],
      ["collection.delim", this.after("COLLECTION ITEMS TERMINATED BY", this.string)],
      ["mapkey.delim", this.after("MAP KEYS TERMINATED BY", this.string)],
      ["line.delim", this.after("LINES TERMINATED BY", this.string)],
      ["serialization.null.format", this.after("NULL DEFINED AS", this.string)],
    ]);
    if (!["\n", "10"].includes(serdeProperties["line.delim"] ?? "\n")) {
      throw uncodedError(10064, "LINES TERMINATED BY only supports newline '\\n' right now");
    }
    return { serdeProperties };
  });
}
