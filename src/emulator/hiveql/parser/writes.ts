// Statements that write rows or files.
import { checkLimit } from "../../values/limits.js";
import { asQuery } from "../ast/build.js";
import type { Query } from "../ast/query.js";
import type { Assignment, Insert, MergeBranch, WriteStatement } from "../ast/statement.js";
import { ADDITIVE } from "./operators.js";
import { BARE_SELECT } from "./queries.js";
import { ShowGrammar } from "./show.js";
import { FOR_REPLICATION } from "./unsupported.js";

type Target<Kind> = Omit<Extract<WriteStatement, { kind: Kind }>, "query">;
type InsertTarget = Target<"insert"> | Target<"insert-directory">;

export abstract class WriteGrammar extends ShowGrammar {
  /** A query and an INSERT share one rule, because both may start with WITH or FROM. */
  protected readonly queryOrInsert = this.rule((): Query | WriteStatement => {
    const ctes = this.ctes();
    const source = this.after("FROM", this.source);
    const inserts: Insert[] = [];
    while (this.at("INSERT") && (source || inserts.length === 0)) {
      this.expect("INSERT");
      const target = this.insertTarget();
      const body = this.at("VALUES") ? this.values : this.selectStatement;
      inserts.push({ query: { ...(source ? this.selectFrom(source) : body()), with: ctes }, ...target });
      checkLimit("selects", inserts.length, "a multi-insert of more than # inserts");
    }
    if (inserts.length > 1) return { kind: "multi-insert", inserts };
    if (inserts[0]) return inserts[0];
    const query = { ...(source ? this.selectFrom(source) : this.selectStatement()), with: ctes };
    if (source) this.refuse({ INSERT: BARE_SELECT });
    return query;
  });

  private readonly values = this.rule((): Query => {
    this.expect("VALUES");
    const rows = this.list(() => this.tuple(this.expression));
    return asQuery({ kind: "values", rows });
  });

  private readonly insertTarget = this.rule((): InsertTarget => {
    const directory = (local: boolean): InsertTarget => ({
      kind: "insert-directory",
      local,
      path: this.string(),
      storage: this.storage(),
    });
    return this.choose<InsertTarget>({
      INTO: () => {
        this.accept("TABLE");
        const target = this.tableOrPartition();
        const columns = this.at("(") && !this.at("( SELECT") && !this.at("( (") ? this.names() : undefined;
        return { kind: "insert", overwrite: false, ifNotExists: false, ...target, columns };
      },
      OVERWRITE: () =>
        this.choose<InsertTarget>({
          TABLE: () => ({
            kind: "insert",
            overwrite: true,
            ...this.tableOrPartition(),
            ifNotExists: this.accept("IF NOT EXISTS"),
          }),
          "LOCAL DIRECTORY": () => directory(true),
          DIRECTORY: () => directory(false),
        }),
    });
  });

  // The rules below start after their first word.

  protected readonly update = this.rule(
    (): WriteStatement => ({
      kind: "update",
      table: this.tableName(),
      assignments: this.assignments(),
      where: this.after("WHERE", this.expression),
    }),
  );

  /** Hive takes only arithmetic here: a comparison or `||` needs parentheses. */
  private readonly assignments = this.rule((): Assignment[] => {
    this.expect("SET");
    return this.list(() => {
      const column = this.name();
      this.expect("=");
      return { column, value: this.arithmetic(ADDITIVE) };
    });
  });

  protected readonly delete = this.rule((): WriteStatement => {
    this.expect("FROM");
    return { kind: "delete", table: this.tableName(), where: this.after("WHERE", this.expression) };
  });

  protected readonly merge = this.rule((): WriteStatement => {
    this.expect("INTO");
    const table = this.tableName();
    const alias = this.alias();
    this.expect("USING");
    const source = this.joinOperand();
    this.expect("ON");
    const on = this.expression();
    const branches: MergeBranch[] = [];
    while (this.at("WHEN MATCHED")) branches.push(this.matchedBranch());
    this.after("WHEN NOT MATCHED", () => {
      const condition = this.after("AND", this.expression);
      this.expect("THEN INSERT");
      const columns = this.at("(") ? this.names() : undefined;
      this.expect("VALUES");
      branches.push({ kind: "insert", condition, columns, values: this.tuple(this.expression) });
    });
    return { kind: "merge", table, alias, source, on, branches };
  });

  private matchedBranch(): MergeBranch {
    this.expect("WHEN MATCHED");
    const condition = this.after("AND", this.expression);
    this.expect("THEN");
    return this.choose<MergeBranch>({
      UPDATE: () => ({ kind: "update", condition, assignments: this.assignments() }),
      DELETE: () => ({ kind: "delete", condition }),
    });
  }

  protected readonly loadData = this.rule((): WriteStatement => {
    this.expect("DATA");
    const local = this.accept("LOCAL");
    this.expect("INPATH");
    const path = this.string();
    const overwrite = this.accept("OVERWRITE");
    this.expect("INTO TABLE");
    const target = this.tableOrPartition();
    this.refuse({ INPUTFORMAT: "LOAD DATA ... INPUTFORMAT" });
    return { kind: "load-data", local, path, overwrite, ...target };
  });

  protected readonly export = this.rule((): WriteStatement => {
    this.expect("TABLE");
    const target = this.tableOrPartition();
    this.expect("TO");
    const path = this.string();
    this.refuse(FOR_REPLICATION);
    return { kind: "export", ...target, path };
  });

  protected readonly import = this.rule((): WriteStatement => {
    const external = this.at("EXTERNAL TABLE") && this.accept("EXTERNAL");
    const target = this.after("TABLE", () => this.tableOrPartition());
    this.expect("FROM");
    return { kind: "import", external, ...target, path: this.string(), location: this.after("LOCATION", this.string) };
  });

  protected readonly analyze = this.rule((): WriteStatement => {
    this.expect("TABLE");
    const target = this.tableOrPartition();
    this.refuse({ "CACHE METADATA": "ANALYZE TABLE ... CACHE METADATA" });
    this.expect("COMPUTE STATISTICS");
    const names = (): string[] => (this.seesAlias() ? this.list(() => this.name()) : []);
    const noScan = this.accept("NOSCAN");
    return {
      kind: "analyze",
      ...target,
      ...(noScan && { noScan }),
      columns: noScan ? undefined : this.after("FOR COLUMNS", names),
    };
  });
}
