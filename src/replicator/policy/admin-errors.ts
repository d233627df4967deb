// The failures that no retry can get past.

import { HiveError } from "../../emulator/values/errors.js";
import type { Capabilities } from "../../emulator/versions/capabilities.js";
import { replErrorCode } from "../context/errors.js";

/** Events expired, another dump's checkpoint, file lost, dump lost, not a source. These are HDP 3's codes. */
const ADMIN_CODES = [20016, 20017, 20018, 20019, 20020];
const DUMP_LOST = 20019;

const NO_SUCH_OR_ABORTED_TXN = [10262, 10263];
const ABORTED_TXN_TEXT = /already aborted|not all input txns in open state|This should never happen for txnIds/;

export function needsAdmin(error: unknown, capabilities: Capabilities): error is HiveError {
  if (!(error instanceof HiveError)) return false;
  return ADMIN_CODES.some((code) => replErrorCode(capabilities, code) === error.code) || isReplayedTxnAborted(error);
}

export function isDumpLost(error: unknown, capabilities: Capabilities): boolean {
  return error instanceof HiveError && error.code === replErrorCode(capabilities, DUMP_LOST);
}

/** A statement's own transaction fails with the same codes, but not in ReplTxnTask, and a retry opens another. */
function isReplayedTxnAborted({ code, message }: HiveError): boolean {
  return message.includes("ReplTxnTask") && (NO_SUCH_OR_ABORTED_TXN.includes(code) || ABORTED_TXN_TEXT.test(message));
}
