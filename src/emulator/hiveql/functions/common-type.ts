// The type that two others are both converted to. Hive has three rules: for results, for comparisons and for UNION.
import { type DecimalType, decimalType, MAX_PRECISION } from "../../values/scalars/decimal.js";
import {
  DOUBLE,
  isNumeric,
  isPrimitive,
  isTemporal,
  isText,
  NUMERIC_ORDER,
  STRING,
  sameType,
  TIMESTAMP,
} from "../../values/type-name.js";
import type { Column, HiveType } from "../../values/types.js";

type CommonTypeRule = (a: HiveType, b: HiveType) => HiveType | undefined;

const INTEGER_DIGITS: Partial<Record<HiveType["kind"], number>> = { tinyint: 3, smallint: 5, int: 10, bigint: 19 };

/** The DECIMAL that holds every value of an exact type. */
export function asDecimalType(type: HiveType): DecimalType {
  return type.kind === "decimal" ? type : decimalType(INTEGER_DIGITS[type.kind] ?? 1, 0);
}

export function widerNumeric(a: HiveType, b: HiveType): HiveType {
  const wider = NUMERIC_ORDER.indexOf(a.kind) > NUMERIC_ORDER.indexOf(b.kind) ? a : b;
  if (wider.kind !== "decimal") return wider;
  const x = asDecimalType(a);
  const y = asDecimalType(b);
  const whole = Math.max(x.precision - x.scale, y.precision - y.scale);
  const scale = Math.min(Math.max(x.scale, y.scale), MAX_PRECISION - whole);
  return decimalType(whole + scale, scale);
}

function withinGroup(a: HiveType, b: HiveType, rule: CommonTypeRule): HiveType | undefined {
  if (b.kind === "void" || sameType(a, b)) return a;
  if (a.kind === "void") return b;
  if (isNumeric(a) && isNumeric(b)) return widerNumeric(a, b);
  if (isTemporal(a) && isTemporal(b)) return TIMESTAMP;
  if ("length" in a && "length" in b && a.kind === b.kind) return a.length > b.length ? a : b;
  if (isText(a) && isText(b)) return STRING;
  if (a.kind !== "struct" || b.kind !== "struct" || a.fields.length !== b.fields.length) return undefined;
  const fields: Column[] = [];
  for (const [i, { name, type }] of a.fields.entries()) {
    const other = b.fields[i];
    const common = other?.name === name ? rule(type, other.type) : undefined;
    if (!common) return undefined;
    fields.push({ name, type: common });
  }
  return { kind: "struct", fields };
}

export function unionType(a: HiveType, b: HiveType): HiveType | undefined {
  return withinGroup(a, b, unionType);
}

/** The common type of the branches of CASE, COALESCE and the like. */
export function resultType(a: HiveType, b: HiveType): HiveType | undefined {
  const other = isText(a) ? b : isText(b) ? a : undefined;
  return other && (isNumeric(other) || isTemporal(other)) ? STRING : withinGroup(a, b, resultType);
}

export function comparisonType(a: HiveType, b: HiveType): HiveType | undefined {
  const common = withinGroup(a, b, comparisonType);
  if (common?.kind === "decimal" && !sameType(a, b)) {
    // This DECIMAL may be wider than a column's can be, so that neither side is rounded.
    const scale = Math.max(asDecimalType(a).scale, asDecimalType(b).scale);
    return { kind: "decimal", precision: MAX_PRECISION + scale, scale };
  }
  if (common || !isPrimitive(a) || !isPrimitive(b) || a.kind === "binary" || b.kind === "binary") return common;
  // STRING is the only type that both convert to implicitly.
  if ((a.kind === "date" && isNumeric(b)) || (b.kind === "date" && isNumeric(a))) return STRING;
  if (isText(a) && isTemporal(b)) return b;
  return isText(b) && isTemporal(a) ? a : DOUBLE;
}
