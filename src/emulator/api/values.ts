// For the replicator: errors, results, quoted names, regular expressions and UTF-8.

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
export { quoteName } from "../values/quote-name.js";
export { JavaRegex } from "../values/regex/java-regex.js";
export { NO_RESULT, type Result, textResult } from "../values/result.js";
export { decodeUtf8, encodeUtf8 } from "../values/scalars/bytes.js";
