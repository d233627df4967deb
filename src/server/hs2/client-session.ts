// A client's session. It is a named connection of the run, and each of its statements is a step on that connection.
import type { Cluster } from "../../emulator/cluster/cluster.js";
import { isCommand } from "../../emulator/hiveql/parser/commands.js";
import { escapeSemicolons, splitStatements } from "../../emulator/hiveql/parser/split.js";
import type { Session } from "../../emulator/hiveql/session.js";
import { GENERIC_ERROR, HiveSyntaxError } from "../../emulator/values/errors.js";
import { escapeVariables } from "../../scenario/format/variables.js";
import { isBackgroundWork, type ServedRun } from "../served-run.js";
import { ClientOperation } from "./client-operation.js";
import { bugError, limitError, SqlError, toSqlError } from "./sql-error.js";

/** A socket that sessions were opened on. Over HTTP there is none, and a session outlives its sockets. */
export interface Peer {
  readonly sessions: Set<ClientSession>;
  drop(): void;
}

export type SessionSettings = Readonly<Record<string, string>>;

export class ClientSession {
  /** By operation handle. */
  readonly operations = new Map<string, ClientOperation>();
  private readonly name: string;
  /** The emulator's session. It exists once a statement has run. */
  private connection: Session | undefined;
  private isOpen = true;

  constructor(
    private readonly served: ServedRun,
    private readonly cluster: Cluster,
    private readonly peer: Peer | undefined,
    private readonly onClose: () => void,
  ) {
    this.name = served.newConnectionName();
    peer?.sessions.add(this);
  }

  /** Applies what a client sends with OpenSession, such as the database and settings of a JDBC URL. */
  configure(configuration: SessionSettings): void {
    for (const [key, value] of Object.entries(configuration)) {
      if (!key.startsWith("use:")) this.set(key.replace(/^set:/, ""), value);
      else if (value !== "default") this.runCommand(`USE \`${value.replaceAll("`", "``")}\``);
    }
  }

  /** `overlay` holds settings for this statement alone. Throws a SqlError if nothing was started. */
  execute(sql: string, overlay: SessionSettings = {}): ClientOperation {
    assertOneStatement(sql);
    const own = new Map(Object.entries(this.connection?.conf.own() ?? {}));
    const changed: string[] = [];
    const restore = (): void => {
      for (const key of this.isOpen ? changed : []) {
        this.start(own.has(key) ? `SET ${key}=${own.get(key)}` : `RESET ${key}`);
      }
    };
    let operation: ClientOperation | undefined;
    try {
      for (const [key, value] of Object.entries(overlay)) {
        this.set(key, value);
        changed.push(key);
      }
      operation = this.start(sql);
      return operation;
    } finally {
      if (operation?.state === "RUNNING") operation.ended.then(restore).catch((error) => this.served.reportBug(error));
      else if (!operation?.hasCrashed) restore();
    }
  }

  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.peer?.sessions.delete(this);
    this.onClose();
    if (this.connection) this.served.execute({ close: this.name, on: this.cluster.name });
  }

  private start(sql: string): ClientOperation {
    const work = this.served.start({
      sql: escapeVariables(escapeSemicolons(sql)),
      on: this.cluster.name,
      connection: this.name,
    });
    if (!isBackgroundWork(work)) {
      const limit = work?.failures.find(({ kind }) => kind === "limit");
      if (limit) throw limitError(limit.message);
      // A cluster's `conf` that is not emulated fails a step before it starts.
      throw work?.error?.kind === "unsupported" ? new SqlError(work.error.message, "0A000", GENERIC_ERROR) : bugError();
    }
    this.connection = work.background.session;
    const operation = new ClientOperation(this.served, work);
    void operation.ended.then(() => {
      if (!operation.hasCrashed) return;
      this.close();
      this.peer?.drop();
    });
    return operation;
  }

  private set(key: string, value: string): void {
    this.runCommand(`SET ${key}=${value}`);
  }

  /** USE and SET never wait. */
  private runCommand(sql: string): void {
    const { error } = this.start(sql);
    if (error) throw error;
  }
}

/**
 * A `sql` step takes a script, but HiveServer2 takes one statement, without even a semicolon at its end. To SET, RESET
 * and dfs a semicolon is a character like any other.
 */
function assertOneStatement(sql: string): void {
  const escaped = escapeSemicolons(sql);
  const [first] = splitStatements(escaped);
  if (first && (escaped === sql || isCommand(sql))) return;
  const reason = first ? "cannot recognize input near ';': send one statement, without it" : "there is no statement";
  throw toSqlError(new HiveSyntaxError(first?.line ?? 1, 0, reason));
}
