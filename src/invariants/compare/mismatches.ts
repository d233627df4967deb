// Every way in which a copy of a table differs from what a correct load makes of its original.
// `converges`, `diff` and the report of what a failover would lose all judge by this list.
import { isWithin } from "../../emulator/hdfs/paths.js";
import { type KindFields, kindOf } from "../../emulator/metastore/objects/kinds.js";
import type { Constraint, Table } from "../../emulator/metastore/objects/objects.js";
import type { LoadRules } from "../links/load-rules.js";
import {
  describeConstraint,
  describeProperty,
  differingProperties,
  formatOf,
  partitionFormatOf,
} from "../snapshot/definition.js";
import {
  DIFFERENCE_KINDS,
  type Difference,
  type DifferenceKind,
  describeDifference,
  inWords,
} from "../snapshot/difference.js";
import { minus } from "../snapshot/fingerprint.js";
import type { FullTableSnapshot, PartitionSnapshot } from "../snapshot/snapshot.js";
import { quote } from "../verdicts/wording.js";

export interface Mismatch {
  readonly kind: DifferenceKind;
  /** The partition that it is confined to, or "" for an unpartitioned table's rows. */
  readonly directory?: string;
  /** The original's constraint, if the copy lacks one. */
  readonly constraint?: Constraint;
  /** The copy's constraint, if the original has no such one. */
  readonly extraConstraint?: Constraint;
  /** For a definition, what is wrong with the copy. For rows, a number that stays while the same rows are wrong. */
  readonly detail: string;
}

/** The properties that say a table's kind, which is compared on its own. */
const KIND_PROPERTY = /^(EXTERNAL|transactional|transactional_properties)$/i;

function formatMismatch(wanted: Readonly<Record<string, string>>, found: Readonly<Record<string, string>>): string[] {
  const key = Object.keys(wanted).find((name) => wanted[name] !== found[name]);
  return key === undefined ? [] : [`has ${key} ${found[key]} instead of ${wanted[key]}`];
}

function locationMismatch(rules: LoadRules, original: Table, wanted: string, found: string, root?: string): string[] {
  if (rules.isMirrored(original)) {
    const mirrors = rules.mirrorsOf(wanted);
    return mirrors.includes(found) ? [] : [`lies at ${found} instead of ${mirrors.at(-1)}`];
  }
  const isInPlace = (root !== undefined && isWithin(found, root)) || rules.isInDatabase(found);
  return isInPlace ? [] : [`lies at ${found}, outside its database's directory`];
}

/** The properties in which two tables differ, but for those that tell their kind and those that each cluster keeps. */
export function differingTableProperties(original: KindFields, copy: KindFields): string[] {
  const [wanted, found] = [original.parameters, copy.parameters];
  const isConverted = kindOf(original) !== kindOf(copy);
  const keys = new Set([...differingProperties(wanted, found), ...differingProperties(found, wanted)]);
  return [...keys].filter((key) => !KIND_PROPERTY.test(key) && !(isConverted && key === "external.table.purge"));
}

function propertyMismatches(original: Table, copy: Table): string[] {
  const [wanted, found] = [original.parameters, copy.parameters];
  const details = differingTableProperties(original, copy).map((key) => describeProperty(key, wanted[key], found[key]));
  if (original.owner !== copy.owner || original.ownerType !== copy.ownerType)
    details.push(`is owned by ${copy.owner} instead of ${original.owner}`);
  const columns = [...copy.sd.cols, ...copy.partitionKeys];
  for (const [index, { name, comment }] of [...original.sd.cols, ...original.partitionKeys].entries()) {
    if (comment !== columns[index]?.comment) details.push(`has another comment on the column ${name}`);
  }
  return details;
}

function constraintMismatches(expected: FullTableSnapshot, actual: FullTableSnapshot, rules: LoadRules): Mismatch[] {
  const described = ({ constraints }: FullTableSnapshot): Map<string, Constraint> =>
    new Map(
      constraints
        .filter((each) => rules.carries(each))
        .map((constraint) => [describeConstraint(constraint), constraint]),
    );
  const [wanted, found] = [described(expected), described(actual)];
  const kind = "constraints";
  return [
    ...[...wanted].flatMap(([text, constraint]): Mismatch[] =>
      found.has(text) ? [] : [{ kind, constraint, detail: `lacks the constraint ${text}` }],
    ),
    ...[...found].flatMap(([text, extraConstraint]): Mismatch[] =>
      wanted.has(text) ? [] : [{ kind, extraConstraint, detail: `also has the constraint ${text}` }],
    ),
  ];
}

function definitionMismatches(expected: FullTableSnapshot, actual: FullTableSnapshot, rules: LoadRules): Mismatch[] {
  const [original, copy] = [expected.table, actual.table];
  const of = (kind: DifferenceKind, details: string[]): Mismatch[] => details.map((detail) => ({ kind, detail }));
  if (!rules.allowsKind(original, copy)) return of("kind", [`is ${kindOf(copy)} instead of ${kindOf(original)}`]);
  if (rules.hasLostConversion(copy)) return of("kind", ["is no longer transactional"]);
  const isView = kindOf(original) === "view";
  const hasSameText =
    original.viewExpandedText === copy.viewExpandedText && original.viewOriginalText === copy.viewOriginalText;
  const [wantedText = "", foundText = ""] = [original.viewExpandedText, copy.viewExpandedText];
  return [
    ...of("format", formatMismatch(formatOf(original.sd), formatOf(copy.sd))),
    ...of("location", isView ? [] : locationMismatch(rules, original, original.sd.location, copy.sd.location)),
    ...of("properties", propertyMismatches(original, copy)),
    ...of("view-text", hasSameText ? [] : [`is defined as ${quote(foundText)} instead of ${quote(wantedText)}`]),
    ...constraintMismatches(expected, actual, rules),
  ];
}

function partMismatches(expected: FullTableSnapshot, actual: FullTableSnapshot, rules: LoadRules): Mismatch[] {
  const isAlike =
    expected.rowsFingerprint === actual.rowsFingerprint &&
    expected.partitionsFingerprint === actual.partitionsFingerprint &&
    expected.layoutFingerprint === actual.layoutFingerprint;
  if (isAlike) return [];
  const unmatched = new Map(actual.parts().map((part) => [part.name, part]));
  const mismatches: Mismatch[] = [];
  for (const wanted of expected.parts()) {
    const { name: directory, partition } = wanted;
    const found = unmatched.get(directory);
    unmatched.delete(directory);
    const add = (kind: DifferenceKind, detail: string): number => mismatches.push({ kind, directory, detail });
    if (!found) add("partitions", "missing");
    else if (found.fingerprint !== wanted.fingerprint) add("rows", String(minus(wanted.rowSum, found.rowSum)));
    if (!partition || !found?.partition) continue;
    const inPartition = (detail: string): string => `has a partition, ${directory}, that ${detail}`;
    for (const detail of formatMismatch(partitionFormatOf(partition), partitionFormatOf(found.partition)))
      add("format", inPartition(detail));
    if (kindOf(expected.table) === "view") continue;
    const places = [partition.sd.location, found.partition.sd.location, actual.table.sd.location] as const;
    for (const detail of locationMismatch(rules, expected.table, ...places)) add("location", inPartition(detail));
  }
  for (const directory of unmatched.keys()) mismatches.push({ kind: "partitions", directory, detail: "extra" });
  return mismatches;
}

export function mismatchesOf(
  expected: FullTableSnapshot | undefined,
  actual: FullTableSnapshot | undefined,
  rules: LoadRules,
): Mismatch[] {
  if (!expected || !actual) return expected || actual ? [{ kind: expected ? "missing" : "extra", detail: "" }] : [];
  // Under other columns, every row differs too.
  if (expected.columns !== actual.columns) return [{ kind: "columns", detail: actual.columns }];
  return [...partMismatches(expected, actual, rules), ...definitionMismatches(expected, actual, rules)];
}

/** Describes the mismatches of the first kind among them. There must be one. */
export function describeMismatches(
  mismatches: readonly Mismatch[],
  expected?: FullTableSnapshot,
  actual?: FullTableSnapshot,
): Difference {
  const kind = DIFFERENCE_KINDS.find((each) => mismatches.some((mismatch) => mismatch.kind === each)) as DifferenceKind;
  if (kind === "missing" || kind === "extra" || kind === "columns") return describeDifference(kind, expected, actual);
  if (kind !== "partitions" && kind !== "rows") {
    const [first = "", ...others] = mismatches.filter((each) => each.kind === kind).map(({ detail }) => detail);
    return inWords(kind, others.length > 0 ? `${first} (and ${others.length} more like that)` : first);
  }
  const directories = new Set(mismatches.map(({ directory }) => directory));
  const confine = (table: FullTableSnapshot | undefined): FullTableSnapshot | undefined =>
    table && { ...table, parts: (): PartitionSnapshot[] => table.parts().filter(({ name }) => directories.has(name)) };
  return describeDifference(kind, confine(expected), confine(actual));
}
