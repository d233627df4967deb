// The REPL statements that a policy sends.
import type { SettingKey } from "../../emulator/versions/settings.js";
import { hasPatterns, type Patterns, type PolicySettings, type Route } from "./settings.js";

export const INCLUDE_EXTERNAL: SettingKey = "hive.repl.include.external.tables";
export const BOOTSTRAP_EXTERNAL: SettingKey = "hive.repl.bootstrap.external.tables";
export const EXTERNAL_BASE_DIR: SettingKey = "hive.repl.replica.external.table.base.dir";
export const BOOTSTRAP_ACID: SettingKey = "hive.repl.bootstrap.acid.tables";

/** Which tables a dump covers, or a replica holds. Hive remembers none of this. */
export interface Coverage extends Patterns {
  readonly acidTables: boolean;
  /** Where the external tables are on the replica. Absent if they are not all there. */
  readonly externalBaseDir?: string;
}

export interface Increment {
  readonly fromId: number;
  /** What the replica holds so far. */
  readonly loaded: Coverage;
  readonly limit?: number;
}

export function quoteName(name: string): string {
  return `\`${name.replaceAll("`", "``")}\``;
}

/** Hive substitutes `${...}` before it parses, so that brace is escaped too. */
export function quoteText(text: string): string {
  return `'${text.replace(/['\\]|(?<=\$)\{/g, "\\$&")}'`;
}

/** A bootstrap dump, or with `increment` one that also takes the replica from its scope to this one. */
export function dumpStatement(
  route: Route,
  settings: PolicySettings,
  coverage: Coverage,
  increment?: Increment,
): string {
  const head = `REPL DUMP ${replPattern(route, coverage)}`;
  const switches = new Map<string, string>(settings.externalTables ? [[INCLUDE_EXTERNAL, "true"]] : []);
  if (!increment) return head + withClause(new Map([...switches, ...settings.with]));

  const { fromId, loaded, limit } = increment;
  if (settings.externalTables && coverage.externalBaseDir !== loaded.externalBaseDir) {
    switches.set(BOOTSTRAP_EXTERNAL, "true");
  }
  if (coverage.acidTables && !loaded.acidTables) switches.set(BOOTSTRAP_ACID, "true");
  const all = new Map([...switches, ...settings.with]);
  const replaces = coverage.tables !== loaded.tables || coverage.exclude !== loaded.exclude;
  // A dump that may bootstrap tables must reach the latest event. Under a pattern any may, after a rename.
  const mayBootstrap =
    replaces ||
    hasPatterns(coverage) ||
    [BOOTSTRAP_EXTERNAL, BOOTSTRAP_ACID].some((key) => all.get(key)?.trim().toLowerCase() === "true");
  const replace = replaces ? ` REPLACE ${replPattern(route, loaded)}` : "";
  const range = ` FROM ${fromId}${limit === undefined || mayBootstrap ? "" : ` LIMIT ${limit}`}`;
  return head + replace + range + withClause(all);
}

export function loadStatement(route: Route, settings: PolicySettings, dumpDir: string): string {
  const { externalBaseDir } = settings;
  const own: [string, string][] = externalBaseDir === "/" ? [] : [[EXTERNAL_BASE_DIR, externalBaseDir]];
  const clause = withClause(new Map([...own, ...settings.with]));
  return `REPL LOAD ${quoteName(route.into)} FROM ${quoteText(dumpDir)}${clause}`;
}

export function replPattern({ database }: Route, patterns: Patterns): string {
  const { tables = ".*", exclude } = patterns;
  const parts = hasPatterns(patterns) ? [tables, ...(exclude === undefined ? [] : [exclude])] : [];
  return [quoteName(database), ...parts.map(quoteText)].join(".");
}

export function withClause(settings: ReadonlyMap<string, string>): string {
  const pairs = [...settings].map(([key, value]) => `${quoteText(key)}=${quoteText(value)}`);
  return pairs.length === 0 ? "" : ` WITH (${pairs.join(", ")})`;
}
