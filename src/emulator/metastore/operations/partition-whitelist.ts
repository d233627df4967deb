import { HiveException } from "../../values/errors.js";
import { JavaRegex } from "../../values/regex/java-regex.js";
import type { Conf } from "../../versions/conf.js";
import { metaException } from "../backend/meta-exception.js";

const WHITELIST = "hive.metastore.partition.name.whitelist.pattern";

/** Each of a partition's values must match the whitelist, if there is one. */
export function assertWhitelisted(conf: Conf, values: readonly string[]): void {
  const pattern = conf.text(WHITELIST);
  if (pattern === "") return;
  const regex = JavaRegex.compile(pattern);
  if (!regex) throw new HiveException(`PatternSyntaxException: ${WHITELIST} is '${pattern}'`);
  const invalid = values.find((value) => !regex.matchesWhole(value));
  if (invalid === undefined) return;
  const text = `Partition value '${invalid}' contains a character not matched by whitelist pattern '${pattern}'.`;
  throw metaException(`${text} The setting is ${WHITELIST}.`);
}
