// TCLIService for one cluster: sessions, operations, and the handles by which clients name them.

import { randomBytes } from "node:crypto";
import type { Cluster } from "../../emulator/cluster/cluster.js";
import type { Method } from "../../thrift/answer-call.js";
import { ENUMS } from "../../thrift/bindings.js";
import { toRowSet, toSchema } from "../../thrift/encode-result.js";
import { fromInt64, type Int64 } from "../../thrift/int64.js";
import { MAX_TIMER_MS } from "../../thrift/limits.js";
import type { ServedRun } from "../served-run.js";
import { ClientOperation } from "./client-operation.js";
import { ClientSession, type Peer, type SessionSettings } from "./client-session.js";
import { infoValue } from "./get-info.js";
import { METADATA_CALLS } from "./metadata.js";
import { SqlError } from "./sql-error.js";

const { TFetchOrientation, TOperationState, TOperationType, TStatusCode } = ENUMS;

/** TProtocolVersion counts from 0. V6 is the first that sends results by column, and V11 is Hive 3's. */
const PROTOCOL = { oldest: 5, newest: 10 };

/** How long Hive delays GetOperationStatus for a statement that has just begun. Some clients poll without a pause. */
const LONG_POLL_MS = 500;

const FETCH_LOG = 1;

/** The server's process has died, so the call gets no reply. */
export class ConnectionLost extends Error {
  override readonly name = "ConnectionLost";
}

interface HandleId {
  readonly guid: Buffer | null;
  readonly secret: Buffer | null;
}

/** The fields of all requests. Each has some of them. */
interface TCliRequest {
  readonly sessionHandle: { readonly sessionId: HandleId | null } | null;
  readonly operationHandle: { readonly operationId: HandleId | null } | null;
  readonly client_protocol: number;
  readonly configuration: SessionSettings | null;
  readonly infoType: number | null;
  readonly statement: string | null;
  readonly confOverlay: SessionSettings | null;
  readonly runAsync: boolean;
  readonly queryTimeout: Int64 | number;
  readonly orientation: number;
  readonly maxRows: Int64 | null;
  readonly fetchType: number;
}

/** Gives the fields of the reply besides its status. */
type Handler = (request: TCliRequest, peer: Peer | undefined) => object | undefined | Promise<object>;

/** Fields that a reply must have even if the call fails. */
const REQUIRED = { serverProtocolVersion: PROTOCOL.newest, infoValue: { stringValue: "" } };

export class HiveService {
  private readonly sessions = new Map<string, ClientSession>();
  /** By operation handle, the session that has the operation. */
  private readonly owners = new Map<string, ClientSession>();
  private readonly handlers = new Map<string, Handler>(
    Object.entries({
      OpenSession: (request, peer) => this.openSession(request, peer),
      CloseSession: (request) => void this.sessionOf(request).close(),
      SetClientInfo: (request) => void this.sessionOf(request),
      GetInfo: (request) => this.sessionOf(request) && { infoValue: infoValue(request.infoType, this.cluster) },
      ExecuteStatement: (request) => this.executeStatement(request),
      GetOperationStatus: (request) => this.getOperationStatus(request),
      CancelOperation: (request) => void this.operationOf(request).cancel(),
      CloseOperation: (request) => this.closeOperation(request),
      GetResultSetMetadata: (request) => this.getResultSetMetadata(request),
      FetchResults: (request) => this.fetchResults(request),
    } satisfies Record<string, Handler>),
  );

  constructor(
    private readonly served: ServedRun,
    readonly cluster: Cluster,
  ) {
    for (const [name, { operationType, answer }] of Object.entries(METADATA_CALLS)) {
      this.handlers.set(name, (request) => {
        const session = this.sessionOf(request);
        return this.register(session, new ClientOperation(served, answer(cluster, request as never)), operationType);
      });
    }
    let { lifetime } = cluster;
    served.watch(() => {
      if (!lifetime.alive) this.closeSessions();
      lifetime = cluster.lifetime;
    });
  }

  method(name: string, peer?: Peer): Method | undefined {
    const handler = this.handlers.get(name);
    if (!handler) return undefined;
    return async (request: TCliRequest) => {
      try {
        return { ...(await handler(request, peer)), status: { statusCode: TStatusCode.SUCCESS_STATUS } };
      } catch (error) {
        if (!(error instanceof SqlError)) throw error;
        return { ...REQUIRED, status: { statusCode: TStatusCode.ERROR_STATUS, ...errorFields(error) } };
      }
    };
  }

  closeSessions(): void {
    for (const session of this.sessions.values()) session.close();
  }

  private openSession({ client_protocol: version, configuration }: TCliRequest, peer: Peer | undefined): object {
    if (version < PROTOCOL.oldest) throw new SqlError("hivesim does not emulate protocols before V6", "0A000");
    const sessionId = newHandleId();
    const session: ClientSession = new ClientSession(this.served, this.cluster, peer, () => {
      this.sessions.delete(keyOf(sessionId));
      for (const key of session.operations.keys()) this.owners.delete(key);
    });
    this.sessions.set(keyOf(sessionId), session);
    try {
      session.configure(configuration ?? {});
    } catch (error) {
      session.close();
      if (!(error instanceof SqlError)) throw error;
      throw new SqlError(`Failed to open new session: ${error.message}`, error.sqlState, error.errorCode);
    }
    return {
      serverProtocolVersion: Math.min(version, PROTOCOL.newest),
      sessionHandle: { sessionId },
      configuration: {},
    };
  }

  private async executeStatement(request: TCliRequest): Promise<object> {
    const session = this.sessionOf(request);
    const operation = session.execute(request.statement ?? "", request.confOverlay ?? {});
    const timeoutMs = fromInt64(request.queryTimeout) * 1000;
    if (operation.state === "RUNNING" && timeoutMs > 0) {
      const timer = setTimeout(() => operation.cancel("TIMEDOUT"), Math.min(timeoutMs, MAX_TIMER_MS));
      void operation.ended.then(() => clearTimeout(timer));
    }
    if (!request.runAsync) await operation.wait();
    if (operation.hasCrashed) throw new ConnectionLost();
    if (!request.runAsync || operation.error?.isFromCompiler) operation.assertFinished();
    return this.register(this.sessionOf(request), operation, "EXECUTE_STATEMENT");
  }

  private async getOperationStatus(request: TCliRequest): Promise<object> {
    const operation = this.operationOf(request);
    let timer: NodeJS.Timeout | undefined;
    await Promise.race([operation.wait(), new Promise((resolve) => (timer = setTimeout(resolve, LONG_POLL_MS)))]);
    clearTimeout(timer);
    if (operation.hasCrashed) throw new ConnectionLost();
    const { state, hasResultSet, error } = operation;
    return { operationState: TOperationState[`${state}_STATE`], hasResultSet, ...(error && errorFields(error)) };
  }

  private closeOperation(request: TCliRequest): undefined {
    this.operationOf(request).cancel();
    const key = keyOf(request.operationHandle?.operationId);
    this.owners.get(key)?.operations.delete(key);
    this.owners.delete(key);
  }

  /** Hive knows a statement's columns after compiling. hivesim knows them only after running it, so this call waits. */
  private async getResultSetMetadata(request: TCliRequest): Promise<object> {
    const operation = this.operationOf(request);
    await operation.wait();
    if (operation.hasCrashed) throw new ConnectionLost();
    return { schema: toSchema(operation.result) };
  }

  private fetchResults(request: TCliRequest): object {
    const operation = this.operationOf(request);
    const { orientation, fetchType } = request;
    const fromStart = orientation === TFetchOrientation.FETCH_FIRST;
    if (!fromStart && orientation !== TFetchOrientation.FETCH_NEXT) {
      throw new SqlError(`The fetch type ${orientation} is not supported for this resultset`, "HY106");
    }
    const maxRows = fromInt64(request.maxRows) > 0 ? fromInt64(request.maxRows) : 1000;
    const page = fetchType === FETCH_LOG ? operation.fetchLog(maxRows, fromStart) : operation.fetch(maxRows, fromStart);
    // As in Hive, only an empty page tells a client that it has all the rows.
    return { hasMoreRows: false, results: toRowSet(page) };
  }

  private register(session: ClientSession, operation: ClientOperation, type: string): object {
    const operationId = newHandleId();
    session.operations.set(keyOf(operationId), operation);
    this.owners.set(keyOf(operationId), session);
    const { hasResultSet } = operation;
    return { operationHandle: { operationId, operationType: TOperationType[type], hasResultSet } };
  }

  private sessionOf({ sessionHandle }: TCliRequest): ClientSession {
    const session = this.sessions.get(keyOf(sessionHandle?.sessionId));
    if (!session) throw new SqlError("Invalid SessionHandle: the session has ended, or never began");
    return session;
  }

  private operationOf({ operationHandle }: TCliRequest): ClientOperation {
    const key = keyOf(operationHandle?.operationId);
    const operation = this.owners.get(key)?.operations.get(key);
    if (!operation) throw new SqlError("Invalid OperationHandle: the operation was closed, or its session has ended");
    return operation;
  }
}

function errorFields({ sqlState, errorCode, message }: SqlError): object {
  return { sqlState, errorCode, errorMessage: message };
}

function newHandleId(): HandleId {
  return { guid: randomBytes(16), secret: randomBytes(16) };
}

function keyOf(id: HandleId | null | undefined): string {
  return `${id?.guid?.toString("hex")} ${id?.secret?.toString("hex")}`;
}
