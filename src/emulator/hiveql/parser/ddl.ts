// CREATE, ALTER and DROP. Each rule starts after its first word.
import { GENERIC_ERROR, semanticError } from "../../values/errors.js";
import type {
  ChangeOf,
  ConstraintDefinition,
  CreateView,
  DdlStatement,
  Owner,
  PartitionFilter,
  TableChange,
} from "../ast/ddl.js";
import { meanings } from "./grammar.js";
import { TableGrammar } from "./tables.js";
import { toProperties } from "./terms.js";
import { ALTER_TABLE_FEATURES, FOR_REPLICATION } from "./unsupported.js";

const CASCADE = meanings({ CASCADE: true, RESTRICT: false });
const OWNER_TYPES = meanings({ USER: "USER", ROLE: "ROLE", GROUP: "GROUP" });
const RESOURCE_TYPES = meanings({ JAR: "JAR", FILE: "FILE", ARCHIVE: "ARCHIVE" });
const FILTER_OPERATORS = meanings({ "=": "=", "<>": "<>", "<": "<", "<=": "<=", ">": ">", ">=": ">=" });

export abstract class DdlGrammar extends TableGrammar {
  protected readonly create = this.rule((): DdlStatement => {
    const database = (): DdlStatement => ({
      kind: "create-database",
      ifNotExists: this.accept("IF NOT EXISTS"),
      name: this.name(),
      comment: this.after("COMMENT", this.string),
      location: this.after("LOCATION", this.string),
      properties: this.propertiesAfter("WITH DBPROPERTIES"),
    });
    return this.choose<DdlStatement>(
      {
        DATABASE: database,
        SCHEMA: database,
        VIEW: () => this.createView(false),
        "OR REPLACE VIEW": () => this.createView(true),
        FUNCTION: () => {
          const name = this.tableName();
          this.expect("AS");
          const className = this.string();
          const resources = this.after("USING", () =>
            this.list(() => ({ type: this.oneOf(RESOURCE_TYPES), uri: this.string() })),
          );
          return { kind: "create-function", function: name, className, resources: resources ?? [] };
        },
      },
      this.createTable,
    );
  });

  private createView(replace: boolean): CreateView {
    const ifNotExists = this.accept("IF NOT EXISTS");
    if (replace && ifNotExists) throw semanticError(GENERIC_ERROR, "Can't combine IF NOT EXISTS and OR REPLACE");
    const mode = replace ? "or-replace" : ifNotExists ? "if-not-exists" : "create";
    const view = this.tableName();
    const columns = this.at("(")
      ? this.tuple(() => ({ name: this.name(), comment: this.after("COMMENT", this.string) }))
      : undefined;
    const comment = this.after("COMMENT", this.string);
    this.refuse({ "PARTITIONED ON": "partitioned views" });
    const properties = this.propertiesAfter("TBLPROPERTIES");
    this.expect("AS");
    return { kind: "create-view", mode, view, columns: columns ?? [], comment, properties, ...this.viewQuery() };
  }

  private viewQuery(): Pick<CreateView, "query" | "text"> {
    const { value: query, text } = this.withText(this.query);
    return { query, text };
  }

  protected readonly drop = this.rule((): DdlStatement => {
    const database = (): DdlStatement => ({
      kind: "drop-database",
      ifExists: this.accept("IF EXISTS"),
      name: this.name(),
      cascade: this.cascade(),
    });
    const table = (view: boolean): DdlStatement => {
      const target = { ifExists: this.accept("IF EXISTS"), table: this.tableName() };
      const purge = !view && this.accept("PURGE");
      this.refuse(FOR_REPLICATION);
      return { kind: "drop-table", view, ...target, purge };
    };
    return this.choose<DdlStatement>({
      DATABASE: database,
      SCHEMA: database,
      TABLE: () => table(false),
      VIEW: () => table(true),
      FUNCTION: () => ({ kind: "drop-function", ifExists: this.accept("IF EXISTS"), function: this.tableName() }),
    });
  });

  private cascade(): boolean {
    return this.maybeOneOf(CASCADE) ?? false;
  }

  protected readonly alter = this.rule((): DdlStatement => {
    const database = (): DdlStatement => ({
      kind: "alter-database",
      name: this.name(),
      change: this.choose<ChangeOf<"set-properties" | "set-owner" | "set-location">>({
        "SET DBPROPERTIES": () => ({ kind: "set-properties", properties: this.properties() }),
        "SET OWNER": () => ({ kind: "set-owner", owner: this.owner() }),
        "SET LOCATION": () => ({ kind: "set-location", location: this.string() }),
      }),
    });
    return this.choose({ DATABASE: database, SCHEMA: database, TABLE: this.alterTable, VIEW: this.alterView });
  });

  private owner(): Owner {
    return { type: this.oneOf(OWNER_TYPES), name: this.nameAsTyped() };
  }

  private readonly alterView = this.rule((): DdlStatement => {
    const view = this.tableName();
    this.accept("AS");
    this.refuse({ ADD: "partitioned views", DROP: "partitioned views" });
    return ["RENAME", "SET", "UNSET"].includes(this.spelling())
      ? { kind: "alter-table", view: true, table: view, change: this.choose(this.viewChanges) }
      : {
          kind: "create-view",
          mode: "alter",
          view,
          columns: [],
          properties: toProperties(),
          ...this.viewQuery(),
        };
  });

  private readonly alterTable = this.rule((): DdlStatement => {
    const table = this.tableName();
    this.refuse({ "PARTITION COLUMN": "ALTER TABLE ... PARTITION COLUMN" });
    const partition = this.after("PARTITION", this.partitionSpec);
    this.refuse(ALTER_TABLE_FEATURES);
    const change = partition ? this.partitionChange() : this.choose(this.tableChanges, this.partitionChange);
    this.refuse(FOR_REPLICATION);
    return { kind: "alter-table", view: false, table, partition, change };
  });

  private readonly viewChanges: Record<string, () => TableChange> = {
    "RENAME TO": () => ({ kind: "rename", to: this.tableName() }),
    "SET TBLPROPERTIES": () => ({ kind: "set-properties", properties: this.properties() }),
    "UNSET TBLPROPERTIES": () => ({
      kind: "unset-properties",
      ifExists: this.accept("IF EXISTS"),
      keys: this.tuple(() => {
        const key = this.string();
        this.after("=", this.string);
        return key;
      }),
    }),
  };

  private readonly tableChanges: Record<string, () => TableChange> = {
    ...this.viewChanges,
    "SET OWNER": () => ({ kind: "set-owner", owner: this.owner() }),
    "ADD COLUMNS": () => this.columnsChange("add-columns"),
    ADD: () =>
      this.at("CONSTRAINT") ? { kind: "add-constraint", constraint: this.tableConstraint() } : this.addPartitions(),
    TOUCH: () => ({ kind: "touch", spec: this.after("PARTITION", this.partitionSpec) }),
    "DROP CONSTRAINT": () => ({ kind: "drop-constraint", name: this.name() }),
    DROP: () => ({
      kind: "drop-partitions",
      ifExists: this.accept("IF EXISTS"),
      filters: this.list(() => this.partitionFilter()),
      purge: this.accept("PURGE"),
    }),
    "EXCHANGE PARTITION": () => {
      const spec = this.partitionSpec();
      this.expect("WITH TABLE");
      return { kind: "exchange-partition", spec, with: this.tableName() };
    },
  };

  /** The changes that apply to a table or to one partition. */
  private readonly partitionChange = this.rule((): TableChange => {
    return this.choose<TableChange>({
      "RENAME TO PARTITION": () => ({ kind: "rename-partition", to: this.partitionSpec() }),
      "SET LOCATION": () => ({ kind: "set-location", location: this.string() }),
      "SET FILEFORMAT INPUTFORMAT": () => {
        const classes = this.formatClasses();
        this.expect("SERDE");
        const storage = { ...classes, serde: this.string(), serdeProperties: toProperties() };
        this.refuse({ INPUTDRIVER: "INPUTDRIVER and OUTPUTDRIVER" });
        return { kind: "set-file-format", storage };
      },
      "SET FILEFORMAT": () => ({
        kind: "set-file-format",
        storage: { format: this.name(), serdeProperties: toProperties() },
      }),
      "SET SERDE": () => ({
        kind: "set-serde",
        serde: this.string(),
        properties: this.propertiesAfter("WITH SERDEPROPERTIES"),
      }),
      "SET SERDEPROPERTIES": () => ({ kind: "set-serde", properties: this.properties() }),
      "ADD COLUMNS": () => this.columnsChange("add-columns"),
      "REPLACE COLUMNS": () => this.columnsChange("replace-columns"),
      CHANGE: () => this.changeColumn(),
      CONCATENATE: () => ({ kind: "concatenate" }),
      COMPACT: () => ({
        kind: "compact",
        type: this.string(),
        wait: this.accept("AND WAIT"),
        properties: this.propertiesAfter("WITH OVERWRITE TBLPROPERTIES"),
      }),
    });
  });

  private columnsChange(kind: "add-columns" | "replace-columns"): TableChange {
    return { kind, columns: this.tuple(() => this.column()), cascade: this.cascade() };
  }

  private changeColumn(): TableChange {
    this.accept("COLUMN");
    const name = this.name();
    const constraints: ConstraintDefinition[] = [];
    const column = this.column(constraints);
    const position = this.accept("FIRST") ? "first" : this.after("AFTER", () => ({ after: this.name() }));
    return { kind: "change-column", name, column, constraints, position, cascade: this.cascade() };
  }

  private addPartitions(): TableChange {
    const ifNotExists = this.accept("IF NOT EXISTS");
    const partition = (): ChangeOf<"add-partitions">["partitions"][number] => {
      this.expect("PARTITION");
      return { spec: this.partitionSpec(), location: this.after("LOCATION", this.string) };
    };
    const partitions = [partition()];
    while (this.at("PARTITION")) partitions.push(partition());
    return { kind: "add-partitions", ifNotExists, partitions };
  }

  private partitionFilter(): PartitionFilter {
    this.expect("PARTITION");
    return this.tuple(() => ({ name: this.name(), operator: this.oneOf(FILTER_OPERATORS), value: this.constant() }));
  }
}
