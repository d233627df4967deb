// The failures that no retry can get past.
import { HiveError } from "../../emulator/values/errors.js";

/** Events expired, another dump's checkpoint, file lost, dump lost, not a source. */
const HIVE_3_CODES = [20016, 20017, 20018, 20019, 20020];
/** The same on HDP 2.6.5. On Hive 3 most of these numbers mean something else. */
const HIVE_1_CODES = [20009, 20017, 20011, 20012, 20013];

const NO_SUCH_OR_ABORTED_TXN = [10262, 10263];
const ABORTED_TXN_TEXT = /already aborted|not all input txns in open state|This should never happen for txnIds/;

export function needsAdmin(error: unknown, isHive3: boolean): error is HiveError {
  if (!(error instanceof HiveError)) return false;
  return (isHive3 ? HIVE_3_CODES : HIVE_1_CODES).includes(error.code) || isReplayedTxnAborted(error);
}

export function isDumpLost(error: unknown, isHive3: boolean): boolean {
  return error instanceof HiveError && error.code === (isHive3 ? 20019 : 20012);
}

/** A statement's own transaction fails with the same codes, but not in ReplTxnTask, and a retry opens another. */
function isReplayedTxnAborted({ code, message }: HiveError): boolean {
  return message.includes("ReplTxnTask") && (NO_SUCH_OR_ABORTED_TXN.includes(code) || ABORTED_TXN_TEXT.test(message));
}
