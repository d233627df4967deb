// One session on a HiveServer2.
import { setTimeout as sleep } from "node:timers/promises";
import { HiveError } from "../emulator/values/errors.js";
import { NO_RESULT, type Result } from "../emulator/values/result.js";
import { ENUMS } from "../thrift/bindings.js";
import { type ColumnDescription, type ColumnValues, toColumn, toRows } from "../thrift/decode-result.js";
import { toInt64 } from "../thrift/int64.js";
import { MAX_TIMER_MS } from "../thrift/limits.js";
import { makeCall } from "../thrift/make-call.js";
import { type Address, showAddress } from "./address.js";
import { LiveError } from "./errors.js";
import { openTransport, type Transport } from "./transport.js";

const { TOperationState, TStatusCode, TFetchOrientation, TGetInfoType } = ENUMS;

/** TProtocolVersion V10, which came with Hive 2.1. An older server answers with its own version. */
const PROTOCOL = 9;
const BATCH_ROWS = 1000;
const MAX_ROWS = 1_000_000;
const OPEN_TIMEOUT_MS = 30_000;
const CLOSE_TIMEOUT_MS = 5_000;
const MAX_POLL_MS = 500;
const VARIABLE = /\$\{(hiveconf:|hivevar:)?([\w.-]+)\}/g;
const UNFINISHED = ["INITIALIZED", "PENDING", "RUNNING"].map((state) => TOperationState[`${state}_STATE`]);

interface ErrorFields {
  readonly errorCode: number | null;
  readonly sqlState: string | null;
  readonly errorMessage: string | null;
}

interface TCliResponse extends ErrorFields {
  readonly status: ErrorFields & { readonly statusCode: number };
  readonly sessionHandle: object;
  readonly operationHandle: { readonly hasResultSet: boolean };
  readonly operationState: number;
  readonly hasResultSet: boolean | null;
  readonly infoValue: { readonly stringValue: string };
  readonly schema: { readonly columns: readonly ColumnDescription[] } | null;
  readonly results: { readonly columns: readonly ColumnValues[] | null } | null;
}

/** An error that a real server gave. */
export class ServerError extends HiveError {
  constructor({ errorCode, sqlState, errorMessage }: ErrorFields) {
    const message = (errorMessage ?? "").replace(/^Error while \w+ statement: (?=FAILED)/, "");
    const code = Number(/\[Error (\d+)\]/.exec(message)?.[1] ?? errorCode ?? 0);
    super(code, message || "The server gave no reason.", sqlState ?? "", errorCode ?? 0);
  }
}

/** Undefined if the server answers with an error. */
export async function orUndefined<T>(question: Promise<T>): Promise<T | undefined> {
  try {
    return await question;
  } catch (error) {
    if (error instanceof ServerError) return undefined;
    throw error;
  }
}

export class HiveConnection {
  /** What the last USE chose. */
  database = "default";
  isLost = false;
  private readonly transport: Transport;
  private sessionHandle: object | undefined;

  private constructor(
    private readonly cluster: string,
    private readonly address: Address,
    private readonly timeoutMs: number,
  ) {
    this.transport = openTransport(address);
  }

  static async open(cluster: string, address: Address, timeoutMs: number): Promise<HiveConnection> {
    const connection = new HiveConnection(cluster, address, timeoutMs);
    // Over a bare socket, this is all that tells the server who the user is.
    const request = { client_protocol: PROTOCOL, username: address.user, configuration: address.configuration };
    try {
      const reply = await connection.call("OpenSession", request, Math.min(timeoutMs, OPEN_TIMEOUT_MS));
      connection.sessionHandle = reply.sessionHandle;
      return connection;
    } catch (error) {
      throw error instanceof ServerError ? connection.lose(error.message) : error;
    }
  }

  /** Such as "Apache Hive 3.1.3". */
  async version(): Promise<string> {
    const ask = async (infoType: number | undefined): Promise<string> =>
      (await this.call("GetInfo", { sessionHandle: this.sessionHandle, infoType })).infoValue.stringValue;
    return `${await ask(TGetInfoType.CLI_DBMS_NAME)} ${await ask(TGetInfoType.CLI_DBMS_VER)}`;
  }

  /** Throws a ServerError or a LiveError. A statement that outlasts the timeout, or the signal, is cancelled. */
  async execute(statement: string, signal?: AbortSignal): Promise<Result> {
    const deadlineMs = performance.now() + this.timeoutMs;
    const request = { sessionHandle: this.sessionHandle, statement, runAsync: true };
    const { operationHandle } = await this.call("ExecuteStatement", request);
    try {
      let state = await this.call("GetOperationStatus", { operationHandle });
      for (let pauseMs = 5; UNFINISHED.includes(state.operationState); pauseMs = Math.min(pauseMs * 2, MAX_POLL_MS)) {
        if (signal?.aborted || performance.now() > deadlineMs) {
          await this.call("CancelOperation", { operationHandle });
          const why = signal?.aborted ? "was interrupted" : `took more than ${this.timeoutMs / 1000}s (see --timeout)`;
          throw new LiveError(`A statement on ${this.cluster} ${why}, and was cancelled.`);
        }
        await sleep(pauseMs);
        state = await this.call("GetOperationStatus", { operationHandle });
      }
      if (state.operationState === TOperationState.ERROR_STATE) throw new ServerError(state);
      if (state.operationState !== TOperationState.FINISHED_STATE) {
        throw new LiveError(`The server of ${this.cluster} cancelled the statement.`);
      }
      return (state.hasResultSet ?? operationHandle.hasResultSet) ? await this.fetch(operationHandle) : NO_RESULT;
    } finally {
      await this.callQuietly("CloseOperation", { operationHandle });
    }
  }

  /** Undefined if the server lacks the setting, or hides it. */
  async setting(key: string): Promise<string | undefined> {
    const text = (await orUndefined(this.execute(`SET ${key}`)))?.rows.map(([line]) => line).join("\n");
    return text?.startsWith(`${key}=`) ? text.slice(key.length + 1) : undefined;
  }

  /** Writes out Hive's variables as the server would. One that is not set stays as it was typed. */
  async substitute(sql: string): Promise<string> {
    let text = sql;
    for (const [reference, space = "hivevar:", name] of sql.matchAll(VARIABLE)) {
      const value = await this.setting(space + name);
      if (value !== undefined) text = text.replace(reference, () => value);
    }
    return text;
  }

  async close(): Promise<void> {
    await this.callQuietly("CloseSession", { sessionHandle: this.sessionHandle });
    this.isLost = true;
    this.transport.close();
  }

  private async fetch(operationHandle: object): Promise<Result> {
    const { schema } = await this.call("GetResultSetMetadata", { operationHandle });
    const columns = schema?.columns.map(toColumn) ?? [];
    const request = { operationHandle, orientation: TFetchOrientation.FETCH_NEXT, maxRows: toInt64(BATCH_ROWS) };
    const rows: (string | null)[][] = [];
    // Hive's `hasMoreRows` is always false, so only an empty batch is the end.
    while (rows.length <= MAX_ROWS) {
      const batch = toRows((await this.call("FetchResults", request)).results?.columns ?? [], columns);
      if (batch.length === 0) return { columns, rows, ordered: false };
      for (const row of batch) rows.push(row);
    }
    throw new LiveError(`A result on ${this.cluster} has more than ${MAX_ROWS} rows.`);
  }

  /** For the calls that close something. Their failure is ignored, so that it does not hide an earlier error. */
  private async callQuietly(method: string, request: object): Promise<void> {
    if (!this.isLost)
      await this.call(method, request, Math.max(CLOSE_TIMEOUT_MS, this.timeoutMs / 10)).catch(() => undefined);
  }

  private async call(method: string, request: object, timeoutMs = this.timeoutMs): Promise<TCliResponse> {
    let silence: string | undefined;
    const giveUp = (): void => {
      silence = `it did not answer within ${timeoutMs / 1000}s`;
      this.transport.close();
    };
    const timer = setTimeout(giveUp, Math.min(timeoutMs, MAX_TIMER_MS));
    let reply: TCliResponse;
    try {
      reply = await makeCall<TCliResponse>(method, request, (bytes) => this.transport.exchange(bytes));
    } catch (error) {
      const { message, code, reason } = error as NodeJS.ErrnoException & { reason?: string };
      throw this.lose(silence ?? reason ?? (message || code || "unknown"));
    } finally {
      clearTimeout(timer);
    }
    const { statusCode } = reply.status;
    if (statusCode === TStatusCode.ERROR_STATUS) throw new ServerError(reply.status);
    if (statusCode === TStatusCode.INVALID_HANDLE_STATUS) throw this.lose("it has forgotten the session");
    return reply;
  }

  private lose(reason: string): LiveError {
    this.isLost = true;
    this.transport.close();
    const place = `${this.cluster} at ${showAddress(this.address)}: ${reason}.`;
    if (this.sessionHandle) return new LiveError(`Lost the connection to ${place}`);
    return new LiveError(`Cannot connect to ${place} Check the URL's host, port, auth, transportMode and ssl.`);
  }
}
