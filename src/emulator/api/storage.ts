// For the replicator: the layout of tables' directories, and the reading and writing of their files.

export { acidState, readerState } from "../storage/acid-state.js";
export { writeEmptyBase } from "../storage/empty-base.js";
export { heldBeforeConversion } from "../storage/former-names.js";
export { freeNameIn } from "../storage/free-names.js";
export {
  baseDirectory,
  COMPACTED_MARKER,
  deltaDirectory,
  parseAcidDirectory,
  taskFile,
} from "../storage/layout.js";
export { asKind, migratedKind } from "../storage/migration.js";
export { readRows } from "../storage/reader.js";
export { typeOf } from "../storage/schema.js";
export { stagingDirectory } from "../storage/staging.js";
export { plainFiles } from "../storage/writer.js";
