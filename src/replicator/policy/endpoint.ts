// One cluster as a policy sees it. The policy learns everything by HiveQL, so it works on real servers too.

import { type HiveServer, type ReplHandler, Session } from "../../emulator/api/hiveql.js";
import { SOURCE_OF_REPLICATION } from "../../emulator/api/metastore.js";
import type { Result } from "../../emulator/api/values.js";
import { quoteName } from "../../emulator/api/values.js";
import { type Capabilities, HDP_2_6_5, HDP_3_1, type Profile } from "../../emulator/api/versions.js";
import type { Operation } from "../../sim/operation.js";
import { BOOTSTRAP_ACID } from "../context/setting-keys.js";
import { quoteText } from "./statements.js";

/** Reads one from `{key=value, key=value}`, as DESCRIBE DATABASE EXTENDED prints parameters. */
function parameterIn(text: string, key: string): string {
  return new RegExp(`(?:^\\{|, )${key.replaceAll(".", "\\.")}=(.*?)(?:, [^,=]*=|\\}$)`, "s").exec(text)?.[1] ?? "";
}

export class Endpoint {
  /** The version that the last probe found. Any Hive from 3 on counts as HDP 3.1. */
  private profile: Profile = HDP_2_6_5;

  constructor(readonly execute: (sql: string) => Operation<Result>) {}

  /** An emulated cluster. Each statement runs in a process of its own, so a crash reaches the policy as an error. */
  static of(cluster: HiveServer & { readonly replHandler: ReplHandler }): Endpoint {
    const { sim, name } = cluster;
    const options = { name: `a statement on ${name}`, host: name };
    return new Endpoint((sql) => sim.call(new Session(cluster).execute(sql), options));
  }

  get capabilities(): Capabilities {
    return this.profile.capabilities;
  }

  /** Notices an upgrade, by a setting that Hive 1.2 lacks. No cluster is ever downgraded. */
  *probeVersion(): Operation {
    if (this.profile === HDP_3_1) return;
    const { rows } = yield* this.execute(`SET ${BOOTSTRAP_ACID}`);
    if (!rows[0]?.[0]?.endsWith("undefined")) this.profile = HDP_3_1;
  }

  /** Undefined if the database is missing, or no bootstrap has finished in it. */
  *replStatus(database: string): Operation<number | undefined> {
    const { rows } = yield* this.execute(`REPL STATUS ${quoteName(database)}`);
    const eventId = rows[0]?.[0];
    // Apache Hive 3.1.3 and 4.0.1 answer with the text "NULL".
    return eventId && eventId !== "NULL" ? Number(eventId) : undefined;
  }

  *hasDatabase(database: string): Operation<boolean> {
    const { rows } = yield* this.execute("SHOW DATABASES");
    return rows.some(([name]) => name === database);
  }

  /** A parameter of the database, or "" if it has none of that name. */
  *parameter(database: string, key: string): Operation<string> {
    const { rows } = yield* this.execute(`DESCRIBE DATABASE EXTENDED ${quoteName(database)}`);
    return parameterIn(rows[0]?.at(-1) ?? "", key);
  }

  *setParameters(database: string, parameters: Readonly<Record<string, string>>): Operation {
    const pairs = Object.entries(parameters).map(([key, value]) => `${quoteText(key)}=${quoteText(value)}`);
    yield* this.execute(`ALTER DATABASE ${quoteName(database)} SET DBPROPERTIES (${pairs.join(", ")})`);
  }

  /** Adds a policy to those that `repl.source.for` names. */
  *markAsSource(database: string, policy: string): Operation {
    const listed = yield* this.parameter(database, SOURCE_OF_REPLICATION);
    const policies = listed.split(",").flatMap((name) => name.trim() || []);
    if (policies.includes(policy)) return;
    yield* this.setParameters(database, { [SOURCE_OF_REPLICATION]: [...policies, policy].join(",") });
  }
}
