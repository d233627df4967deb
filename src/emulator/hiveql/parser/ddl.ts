// CREATE, ALTER and DROP. Each rule starts after its first word.
import { GENERIC_ERROR, semanticError } from "../../values/errors.js";
import type {
  ChangeOf,
  ConstraintDefinition,
  CreateView,
  DatabaseChange,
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
      managedLocation: this.afterInHive4("MANAGEDLOCATION", this.string),
      properties: this.propertiesAfter("WITH DBPROPERTIES"),
    });
    return this.choose<DdlStatement>(
      {
        DATABASE: database,
        SCHEMA: database,
        VIEW: () => this.createView(false),
        "OR REPLACE VIEW": () => this.createView(true),
        "MATERIALIZED VIEW": () => this.createMaterializedView(),
        FUNCTION: () => this.createFunction(false),
        "TEMPORARY FUNCTION": () => this.createFunction(true),
        "TEMPORARY MACRO": () => ({
          kind: "create-macro",
          name: this.name(),
          columns: this.accept("( )") ? [] : this.tuple(() => this.column()),
          body: this.expression(),
        }),
      },
      this.createTable,
    );
  });

  private createFunction(temporary: boolean): DdlStatement {
    const name = this.tableName();
    this.expect("AS");
    const className = this.string();
    const resources = this.after("USING", () =>
      this.list(() => ({ type: this.oneOf(RESOURCE_TYPES), uri: this.string() })),
    );
    return { kind: "create-function", temporary, function: name, className, resources: resources ?? [] };
  }

  private createMaterializedView(): DdlStatement {
    const definition = {
      ifNotExists: this.accept("IF NOT EXISTS"),
      view: this.tableName(),
      rewriteEnabled: !this.accept("DISABLE REWRITE"),
      comment: this.after("COMMENT", this.string),
      partitionedByNames: this.after("PARTITIONED ON", this.names) ?? [],
      storage: this.storage(),
      location: this.after("LOCATION", this.string),
      properties: this.propertiesAfter("TBLPROPERTIES"),
    };
    this.expect("AS");
    return { kind: "create-materialized-view", ...definition, ...this.viewQuery() };
  }

  private createView(replace: boolean): CreateView {
    const ifNotExists = this.accept("IF NOT EXISTS");
    if (replace && ifNotExists) throw semanticError(GENERIC_ERROR, "Can't combine IF NOT EXISTS and OR REPLACE");
    const mode = replace ? "or-replace" : ifNotExists ? "if-not-exists" : "create";
    const view = this.tableName();
    const columns = this.at("(")
      ? this.tuple(() => ({ name: this.name(), comment: this.after("COMMENT", this.string) }))
      : undefined;
    const comment = this.after("COMMENT", this.string);
    const partitionedByNames = this.after("PARTITIONED ON", this.names) ?? [];
    const properties = this.propertiesAfter("TBLPROPERTIES");
    this.expect("AS");
    return {
      kind: "create-view",
      mode,
      view,
      columns: columns ?? [],
      comment,
      partitionedByNames,
      properties,
      ...this.viewQuery(),
    };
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
    const table = (type: "TABLE" | "VIEW" | "MATERIALIZED VIEW"): DdlStatement => {
      const target = { ifExists: this.accept("IF EXISTS"), table: this.tableName() };
      const purge = type === "TABLE" && this.accept("PURGE");
      this.refuse(FOR_REPLICATION);
      return { kind: "drop-table", type, ...target, purge };
    };
    const dropFunction = (temporary: boolean): DdlStatement => ({
      kind: "drop-function",
      temporary,
      ifExists: this.accept("IF EXISTS"),
      function: this.tableName(),
    });
    return this.choose<DdlStatement>({
      DATABASE: database,
      SCHEMA: database,
      TABLE: () => table("TABLE"),
      VIEW: () => table("VIEW"),
      "MATERIALIZED VIEW": () => table("MATERIALIZED VIEW"),
      FUNCTION: () => dropFunction(false),
      "TEMPORARY FUNCTION": () => dropFunction(true),
      "TEMPORARY MACRO": () => ({ kind: "drop-macro", ifExists: this.accept("IF EXISTS"), name: this.name() }),
    });
  });

  private cascade(): boolean {
    return this.maybeOneOf(CASCADE) ?? false;
  }

  protected readonly alter = this.rule((): DdlStatement => {
    const database = (): DdlStatement => ({
      kind: "alter-database",
      name: this.name(),
      change: this.choose<DatabaseChange>({
        "SET DBPROPERTIES": () => ({ kind: "set-properties", properties: this.properties() }),
        "SET OWNER": () => ({ kind: "set-owner", owner: this.owner() }),
        "SET LOCATION": () => ({ kind: "set-location", location: this.string() }),
        ...this.inHive4<() => DatabaseChange>({
          "SET MANAGEDLOCATION": () => ({ kind: "set-managed-location", location: this.string() }),
        }),
      }),
    });
    return this.choose({
      DATABASE: database,
      SCHEMA: database,
      TABLE: this.alterTable,
      VIEW: this.alterView,
      "MATERIALIZED VIEW": () => this.alterMaterializedView(),
    });
  });

  private alterMaterializedView(): DdlStatement {
    const view = this.tableName();
    return this.choose<DdlStatement>({
      REBUILD: () => ({ kind: "rebuild", view }),
      "ENABLE REWRITE": () => ({ kind: "set-rewrite", view, rewriteEnabled: true }),
      "DISABLE REWRITE": () => ({ kind: "set-rewrite", view, rewriteEnabled: false }),
    });
  }

  private owner(): Owner {
    return { type: this.oneOf(OWNER_TYPES), name: this.nameAsTyped() };
  }

  private readonly alterView = this.rule((): DdlStatement => {
    const view = this.tableName();
    this.accept("AS");
    return ["RENAME", "SET", "UNSET", "ADD", "DROP"].includes(this.spelling())
      ? { kind: "alter-table", view: true, table: view, change: this.choose(this.viewChanges) }
      : {
          kind: "create-view",
          mode: "alter",
          view,
          columns: [],
          partitionedByNames: [],
          properties: toProperties(),
          ...this.viewQuery(),
        };
  });

  private readonly alterTable = this.rule((): DdlStatement => {
    const table = this.tableName();
    const partition = this.at("PARTITION COLUMN") ? undefined : this.after("PARTITION", this.partitionSpec);
    this.refuse(ALTER_TABLE_FEATURES);
    const change = partition ? this.partitionChange() : this.choose(this.tableChanges, this.partitionChange);
    this.refuse(FOR_REPLICATION);
    return { kind: "alter-table", view: false, table, partition, change };
  });

  /** The changes that apply to a table or to a view. */
  private readonly commonChanges: Record<string, () => TableChange> = {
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

  private readonly viewChanges: Record<string, () => TableChange> = {
    ...this.commonChanges,
    ADD: () => this.addPartitions(),
    DROP: () => this.dropPartitions(),
  };

  private readonly tableChanges: Record<string, () => TableChange> = {
    ...this.commonChanges,
    "SET OWNER": () => ({ kind: "set-owner", owner: this.owner() }),
    "ADD COLUMNS": () => this.columnsChange("add-columns"),
    ADD: () =>
      this.at("CONSTRAINT") ? { kind: "add-constraint", constraint: this.tableConstraint() } : this.addPartitions(),
    "PARTITION COLUMN": () => ({ kind: "partition-column", column: this.parenthesized(() => this.column()) }),
    "SKEWED BY": () => ({ kind: "set-skew", skewedBy: this.skew() }),
    "NOT SKEWED": () => ({ kind: "set-skew" }),
    "NOT STORED AS DIRECTORIES": () => ({ kind: "not-stored-as-directories" }),
    TOUCH: () => ({ kind: "touch", spec: this.after("PARTITION", this.partitionSpec) }),
    "DROP CONSTRAINT": () => ({ kind: "drop-constraint", name: this.name() }),
    DROP: () => this.dropPartitions(),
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
        storage: { format: this.formatName(), serdeProperties: toProperties() },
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
      "UPDATE COLUMNS": () => ({ kind: "update-columns", cascade: this.cascade() }),
      "UPDATE STATISTICS SET": () => ({ kind: "update-statistics", properties: this.properties() }),
      "UPDATE STATISTICS FOR": () => {
        this.accept("COLUMN");
        const name = this.name();
        this.expect("SET");
        const properties = this.properties();
        this.after("COMMENT", this.string);
        return { kind: "update-column-statistics", name, properties };
      },
      "CLUSTERED BY": () => ({ kind: "set-bucketing", bucketing: this.bucketing() }),
      "NOT CLUSTERED": () => ({ kind: "set-bucketing" }),
      "NOT SORTED": () => ({ kind: "not-sorted" }),
      INTO: () => {
        const count = this.integer();
        this.expect("BUCKETS");
        return { kind: "set-bucket-count", count };
      },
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

  private dropPartitions(): TableChange {
    return {
      kind: "drop-partitions",
      ifExists: this.accept("IF EXISTS"),
      filters: this.list(() => this.partitionFilter()),
      purge: this.accept("PURGE"),
    };
  }

  private partitionFilter(): PartitionFilter {
    this.expect("PARTITION");
    return this.tuple(() => ({ name: this.name(), operator: this.oneOf(FILTER_OPERATORS), value: this.constant() }));
  }
}
