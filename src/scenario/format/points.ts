import { COMPACTOR_POINTS, STATEMENT_POINTS } from "../../emulator/runtime/points.js";
import { REPLICATION_POINTS } from "../../replicator/context/points.js";
import { pointAt } from "../../sim/operation.js";

/** Every point that a scenario can name, in the order in which they are listed and swept. */
export const POINTS = {
  ...STATEMENT_POINTS,
  ...REPLICATION_POINTS,
  ...COMPACTOR_POINTS,
  "server.reply": "A statement that has succeeded on a named connection, such as a client's, is answered.",
} as const;

export type PointName = keyof typeof POINTS;

export const SERVER_REPLY = pointAt("server.reply" satisfies PointName);
