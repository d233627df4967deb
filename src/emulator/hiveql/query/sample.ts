// TABLESAMPLE.
import { GENERIC_ERROR, semanticError } from "../../values/errors.js";
import type { Expression, Sample } from "../ast/query.js";
import { compile } from "./expression.js";
import type { TableRelation } from "./plan.js";
import type { Planning, Relation } from "./relation.js";

const MAX_INT = 0x7fffffff;

export function planSample(sample: Sample, scan: Relation, table: TableRelation, planning: Planning): Relation {
  const { fields } = scan;
  // Hive takes the first rows of each task, and hivesim has one task.
  if (sample.kind === "rows") return { fields, rows: () => scan.rows().slice(0, sample.count) };

  const { bucket, outOf, on } = sample;
  if (on.length > 2) throw semanticError(GENERIC_ERROR, "Cannot SAMPLE on more than two columns");
  const args =
    on.length > 0 ? on : (table.bucketing?.columns ?? []).map((name): Expression => ({ kind: "name", name }));
  if (args.length === 0) throw semanticError(10060, `Sampling expression needed for non-bucketed table ${table.name}`);
  if (bucket > outOf)
    throw semanticError(
      10061,
      `Numerator should not be bigger than denominator in sample clause for table ${table.name}`,
    );
  const hash = compile({ kind: "call", name: table.bucketing?.hash ?? "hash", args }, { planning, fields });
  return {
    fields,
    rows: () => scan.rows().filter((row) => ((hash.evaluate(row) as number) & MAX_INT) % outOf === bucket - 1),
  };
}
