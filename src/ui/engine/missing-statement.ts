// Finds the statement of a step that one version has and another lacks.
import { parseAs } from "../../emulator/hiveql/parser/grammars.js";
import { splitStatements } from "../../emulator/hiveql/parser/split.js";
import { HiveError, HiveSyntaxError, UnsupportedError } from "../../emulator/values/errors.js";
import { Conf } from "../../emulator/versions/conf.js";
import { VERSIONS, type VersionName } from "../../emulator/versions/versions.js";

const MAX_QUOTED_LENGTH = 40;

/** Says in words which statement of the script parses on `asWritten` and not on `version`, if one does. */
export function missingStatement(script: string, asWritten: VersionName, version: VersionName): string | undefined {
  const text = splitStatements(script).find(({ text }) => !parses(text, version) && parses(text, asWritten))?.text;
  if (text === undefined) return undefined;
  const line = text.replace(/\s+/g, " ");
  const quoted = line.length > MAX_QUOTED_LENGTH ? `${line.slice(0, MAX_QUOTED_LENGTH)}...` : line;
  const isOtherProtocol = /^repl /i.test(line) && VERSIONS[version].replProtocol !== VERSIONS[asWritten].replProtocol;
  const advice = isOtherProtocol ? " HDP and Hive 4 have different REPL statements. A policy works on both." : "";
  return `${version} has no such statement as "${quoted}".${advice}`;
}

/** A statement that is refused for any reason but its syntax does exist. */
function parses(text: string, version: VersionName): boolean {
  const profile = VERSIONS[version];
  try {
    parseAs(profile, new Conf(profile.defaults), text);
    return true;
  } catch (error) {
    if (!(error instanceof HiveError || error instanceof UnsupportedError)) throw error;
    return !(error instanceof HiveSyntaxError);
  }
}
