import type { FileStatus } from "../hdfs/namespace.js";
import { HiveException } from "../values/errors.js";

export const ACID_VERSION_FILE = "_orc_acid_version";
/** Marks a base that HDP's compactor wrote, or Hive 4's TRUNCATE. */
export const COMPACTED_MARKER = "_metadata_acid";
/** Ends the name of the side file that bounds a bucket file while a stream writes it. */
export const FLUSH_LENGTH_SUFFIX = "_flush_length";

export interface AcidDirectory {
  readonly name: string;
  readonly kind: "base" | "delta" | "delete_delta";
  /** A base has one write id, which is both its lowest and its highest. */
  readonly minWriteId: number;
  readonly maxWriteId: number;
  /** Absent in a base, and in a delta that the compactor or a stream wrote. */
  readonly statementId?: number;
  /** The transaction of the Hive 4 compaction that wrote it. Readers see the directory once that has committed. */
  readonly visibilityTxnId?: number;
}

function padded(value: number, digits: number): string {
  return String(value).padStart(digits, "0");
}

export function baseDirectory(writeId: number): string {
  return `base_${padded(writeId, 7)}`;
}

export function deltaDirectory(
  kind: "delta" | "delete_delta",
  minWriteId: number,
  maxWriteId: number,
  statementId?: number,
): string {
  const suffix = statementId === undefined ? "" : `_${padded(statementId, 4)}`;
  return `${kind}_${padded(minWriteId, 7)}_${padded(maxWriteId, 7)}${suffix}`;
}

export function withVisibility(directory: string, txnId: number | undefined): string {
  return txnId === undefined ? directory : `${directory}_v${padded(txnId, 7)}`;
}

export function parseAcidDirectory(name: string): AcidDirectory | undefined {
  const match = /^(?:base_(\d+)|(delta|delete_delta)_(\d+)_(\d+)(?:_(\d+))?)(?:_v(\d+))?$/.exec(name);
  if (!match) return undefined;
  const [, base, kind, min = base, max = base, statement, visibility] = match;
  return {
    name,
    kind: (kind ?? "base") as AcidDirectory["kind"],
    minWriteId: Number(min),
    maxWriteId: Number(max),
    statementId: statement === undefined ? undefined : Number(statement),
    visibilityTxnId: visibility === undefined ? undefined : Number(visibility),
  };
}

/** A file with the name of a base or a delta is neither. */
export function acidDirectoryOf({ name, isDirectory }: FileStatus): AcidDirectory | undefined {
  return isDirectory ? parseAcidDirectory(name) : undefined;
}

/** A file that is written straight into its table ends in the number of its task's attempt. */
export function bucketFile(bucket: number, isDirect = false): string {
  return `bucket_${padded(bucket, 5)}${isDirect ? "_0" : ""}`;
}

/** What a task that is not a full ACID writer calls its file. */
export function taskFile(bucket: number): string {
  return `${padded(bucket, 6)}_0`;
}

/** Whether a file has such a name, or that of a copy of such a file. */
export function isTaskFile(fileName: string): boolean {
  return /^\d+_\d+(_copy_\d+)?$/.test(fileName);
}

/** What Hive makes of a file name that tells no bucket. */
export const NO_BUCKET = -1;

export function namesBucket(fileName: string): boolean {
  return /^(?:\d+_\d+(?:_copy_\d+)?|bucket_\d+)$/.test(fileName);
}

/** The bucket that a `bucket_N` or `N_N` file holds. */
export function bucketOfFile(name: string): number {
  return Number(/^(?:bucket_)?(\d+)/.exec(name)?.[1] ?? 0);
}

const BUCKET_CODEC_V1 = 2 ** 29;

/** Hive's BucketCodec V1, which packs the bucket and the statement into ROW__ID's `bucketid`. */
export function encodeBucket(bucket: number, statementId: number): number {
  if (bucket === NO_BUCKET)
    throw new HiveException(`java.lang.IllegalArgumentException: bucketId out of range: ${bucket}`);
  return BUCKET_CODEC_V1 + bucket * 2 ** 16 + statementId;
}

/** The bucket of a `bucketid`, packed or bare. */
export function bucketOfProperty(property: number): number {
  return property < BUCKET_CODEC_V1 ? property : (property >>> 16) & 0xfff;
}
