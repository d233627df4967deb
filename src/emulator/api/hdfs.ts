// For the replicator: the file system and its paths.

export { checksumOf } from "../hdfs/checksum.js";
export { FileNotFoundException } from "../hdfs/errors.js";
export type { FoundFile, Hdfs } from "../hdfs/hdfs.js";
export { baseName, isHidden, isWithin, splitUri } from "../hdfs/paths.js";
