import type { Action } from "./action.js";
import { continueAction, kill, status } from "./background.js";
import { advance } from "./clock.js";
import { configure, disconnect, reconnect, start, stop } from "./cluster.js";
import { cat, ls, put } from "./files.js";
import { ask, fault, note, repeat } from "./script.js";
import { metastore, sql, sqlFile } from "./sql.js";

/** Every action. Of the modifiers that can stand alone, the earliest here is the step's action. */
export const ACTIONS: readonly Action[] = [
  sql,
  sqlFile,
  metastore,
  ls,
  cat,
  put,
  advance,
  configure,
  continueAction,
  kill,
  status,
  stop,
  start,
  disconnect,
  reconnect,
  repeat,
  fault,
  ask,
  note,
];
