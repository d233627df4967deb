// For the replicator: errors, results and regular expressions.

export {
  executionError,
  GENERIC_ERROR,
  HiveError,
  HiveException,
  HiveSyntaxError,
  semanticError,
  UnsupportedError,
} from "../values/errors.js";
export { asTask, asTaskFailure, isEmulatedFailure, isException, withTaskCode } from "../values/failures.js";
export { JavaRegex } from "../values/regex/java-regex.js";
export { NO_RESULT, type Result, textResult } from "../values/result.js";
