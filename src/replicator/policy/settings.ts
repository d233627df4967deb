/** The two ends of a policy, which no edit changes. */
export interface Route {
  readonly from: string;
  readonly database: string;
  readonly to: string;
  readonly into: string;
}

/** Regular expressions on table names. */
export interface TablePatterns {
  readonly tables?: string;
  readonly exclude?: string;
}

export interface PolicySettings extends TablePatterns {
  /** The interval of the schedule. Without one, the policy runs only when it is asked to. */
  readonly everyMs?: number;
  readonly retries: number;
  readonly retryDelayMs: number;
  readonly maxEvents?: number;
  /** Settings for the WITH clause of every dump and load. They override those that the policy adds itself. */
  readonly with: ReadonlyMap<string, string>;
  readonly externalTables: boolean;
  readonly externalBaseDir: string;
}

export const DEFAULT_SETTINGS: PolicySettings = {
  retries: 3,
  retryDelayMs: 30_000,
  with: new Map(),
  externalTables: false,
  externalBaseDir: "/",
};

export function hasPatterns({ tables, exclude }: TablePatterns): boolean {
  return tables !== undefined || exclude !== undefined;
}
