import { HiveException } from "../emulator/errors.js";

const ALL_DATABASES = "*";

/** Which databases and tables a policy covers. */
export class Scope {
  private readonly included: RegExp | undefined;
  private readonly excluded: RegExp | undefined;

  constructor(
    readonly database: string,
    readonly include?: string,
    readonly exclude?: string,
  ) {
    this.included = compile(include);
    this.excluded = compile(exclude);
  }

  get hasPatterns(): boolean {
    return this.include !== undefined;
  }

  hasDatabase(dbName: string): boolean {
    return this.database === ALL_DATABASES || this.database === dbName;
  }

  /** A pattern matches the whole name, in any letter case. Exclusion wins. */
  hasTableName(tableName: string): boolean {
    return (this.included?.test(tableName) ?? true) && !this.excluded?.test(tableName);
  }

  hasTable(table: { readonly dbName: string; readonly tableName: string }): boolean {
    return this.hasDatabase(table.dbName) && this.hasTableName(table.tableName);
  }
}

function compile(pattern: string | undefined): RegExp | undefined {
  if (pattern === undefined) return undefined;
  try {
    // Alone first, so that a stray bracket cannot close the group around it.
    return new RegExp(`^(?:${new RegExp(pattern).source})$`, "i");
  } catch {
    throw new HiveException(`PatternSyntaxException: '${pattern}' is not a regular expression`);
  }
}
