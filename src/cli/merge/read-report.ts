// Reads the JSON report of one shard. The schemas have the fields that merging reads, and the others pass through.
import * as z from "zod";
import { FileError } from "../disk/file-error.js";
import type { FoundFile } from "../disk/find-scenarios.js";
import { readTextFile } from "../disk/read-text.js";
import type { DiscoveryEntry, FuzzReport } from "../reporters/fuzz-json.js";
import type { ShardLabel } from "../reporters/shard.js";
import type { SweepReport } from "../reporters/sweep-json.js";

export type FuzzShard = FuzzReport & { readonly shard: ShardLabel & { readonly discoveries: DiscoveryEntry[] } };
export type SweepShard = SweepReport & { readonly shard: ShardLabel; readonly interrupted?: boolean };
export type ShardReport = FuzzShard | SweepShard;

const MAX_SIZE = 50_000_000;

const count = z.int().min(0);
const text = z.string();
const texts = z.array(text);
const rows = z.array(z.array(text.nullable()));
const diff = z.object({ columns: texts, missing: rows, unexpected: rows, others: rows.optional() });

const label = z
  .object({
    index: count.min(1),
    count: count.max(999_999),
    campaign: z.object({ command: z.enum(["fuzz", "sweep"]) }).catchall(z.union([text, z.number(), z.boolean()])),
  })
  .refine((shard) => shard.index <= shard.count);
const LABELLED = z.object({ format: z.literal(1), shard: label });

const shrunk = z.object({
  kind: text,
  rule: text,
  quirks: texts,
  message: text,
  diff,
  steps: count,
  file: text,
  scenario: text,
});
const finding = shrunk.partial().extend({ run: count, runs: count });
const FUZZ = z.object({
  seed: count,
  runs: count,
  steps: count,
  interrupted: z.boolean(),
  findings: z.array(finding),
  exercised: z.record(text, z.record(text, count)),
  never: z.record(text, texts),
  shard: z.object({ discoveries: z.array(z.object({ identity: text, shrunkIdentity: text, finding })) }),
});

const tally = z.object({
  cases: count,
  passed: count,
  failed: count,
  unjudged: count,
  stopped: count,
  hiveFaults: count.optional(),
});
const reasons = z.array(z.object({ reason: text, cases: count }));
const failure = z.object({
  case: count,
  description: text,
  message: text,
  diff: diff.optional(),
  file: text.optional(),
});
const scenario = z.object({
  file: text,
  name: text,
  status: z.enum(["passed", "failed", "invalid", "bug"]),
  clusters: z.array(z.object({ name: text, version: text, upgradedTo: texts.optional() })),
  problems: z.array(z.object({ message: text, line: count.optional() })),
  possible: count,
  summary: tally,
  points: z.array(tally.extend({ point: text })),
  withoutFault: z.object({ message: text }).optional(),
  unjudged: reasons,
  stopped: reasons,
  failures: z.array(failure),
  hiveFaults: z.array(failure).optional(),
});
const SWEEP = z.object({ interrupted: z.boolean().optional(), scenarios: z.array(scenario).min(1) });

/** Throws a FileError that tells why the file is no shard's report. */
export function readReport({ path, problem }: FoundFile): ShardReport {
  if (problem) throw new FileError(problem);
  const data = parseJson(readTextFile(path, MAX_SIZE).text);
  if (!z.object({ shard: z.object({}) }).safeParse(data).success)
    throw new FileError("It is not the report of a shard. Run hivesim fuzz or sweep with --shard and --reporter json.");
  const { command } = checked(LABELLED, data).shard.campaign;
  checked<unknown>(command === "fuzz" ? FUZZ : SWEEP, data);
  return data as ShardReport;
}

export function isFuzzShard(report: ShardReport): report is FuzzShard {
  return report.shard.campaign.command === "fuzz";
}

function parseJson(json: string): unknown {
  const start = json.trimStart()[0];
  if (start === undefined) throw new FileError("It is empty. A shard that is killed writes no report.");
  if (start !== "{") throw new FileError("It is not JSON. Save only the standard output of --reporter json.");
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new FileError(`It is cut short, or has other text in it. ${(error as Error).message}.`);
  }
}

function checked<T>(schema: z.ZodType<T>, data: unknown): T {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  throw new FileError(
    `It is damaged, or from another release: see its field ${result.error.issues[0]?.path.join(".")}.`,
  );
}
