// Hive 1.2's lexer, as changes to Hive 3's tokens. A keyword that it lacks is a plain name, so the parser then fails
// where Hive 1.2's does.

import { words } from "../../../collections/words.js";
import { HiveSyntaxError, UnsupportedError } from "../../values/errors.js";
import type { Token } from "./tokens.js";

const NEWER_KEYWORDS =
  words(`ACTIVATE ACTIVE ALLOC_FRACTION ANY APPLICATION AUTOCOMMIT CACHE CBO CHECK COMMIT CONSTRAINT COST DAYOFWEEK DAYS
  DEC DEFAULT DETAIL DO ENFORCED EXCEPT EXPRESSION EXTRACT FLOOR FORCE FOREIGN HOURS INTEGER ISOLATION JOINCOST
  KEY LAST LEVEL MANAGEMENT MAPPING MINUTES MONTHS MOVE NORELY NOVALIDATE NULLS NUMERIC OFFSET ONLY OPERATOR
  PATH PLAN PLANS POOL PRECISION PRIMARY QUARTER QUERY_PARALLELISM REFERENCES RELY REOPTIMIZATION RESOURCE
  ROLLBACK SCHEDULING_POLICY SECONDS SNAPSHOT START SUMMARY SYNC TIME TIMESTAMPLOCALTZ TRANSACTION TRANSACTIONAL
  UNIQUE UNMANAGED VALIDATE VECTORIZATION VIEWS WAIT WEEK WEEKS WORK WORKLOAD WRITE YEARS ZONE`);

/** These are names too if `hive.support.sql11.reserved.keywords` is false. Hive 3 has no such setting. */
export const SQL_11_WORDS =
  words(`ALL ALTER ARRAY AS AUTHORIZATION BETWEEN BIGINT BINARY BOOLEAN BOTH BY CREATE CUBE CURRENT_DATE
  CURRENT_TIMESTAMP CURSOR DATE DECIMAL DELETE DESCRIBE DOUBLE DROP EXISTS EXTERNAL FALSE FETCH FLOAT FOR FULL
  GRANT GROUP GROUPING IMPORT IN INNER INSERT INT INTERSECT INTO IS LATERAL LEFT LIKE LOCAL NONE NULL OF ORDER
  OUT OUTER PARTITION PERCENT PROCEDURE RANGE READS REGEXP REVOKE RIGHT RLIKE ROLLUP ROW ROWS SET SMALLINT TABLE
  TIMESTAMP TO TRIGGER TRUE TRUNCATE UNION UPDATE USER USING VALUES WITH`);

const UNITS = words("YEAR MONTH DAY HOUR MINUTE SECOND");

/** Newer syntax of older words, which leaves no mark in the syntax tree. */
const NEWER_PHRASES = ["IS DISTINCT", "IS NOT DISTINCT", "LIKE ALL (", "BY ROLLUP (", "BY CUBE (", "BY ( )", "( ALL"];

/** Syntax that Hive 3 has dropped. */
const OLDER_PHRASES = [
  "DESCRIBE PRETTY",
  "DISABLE NO_DROP",
  "DISABLE OFFLINE",
  "ENABLE NO_DROP",
  "ENABLE OFFLINE",
  "IGNORE PROTECTION",
  "STATISTICS PARTIALSCAN",
];

/** Between two tokens, a comment in slashes and stars that is no hint. */
const BLOCK_COMMENT = /(?<!--.*)\/\*(?!\s*\+)/;

function phraseAt(tokens: readonly Token[], index: number, phrases: readonly string[]): string | undefined {
  const { spelling } = tokens[index] as Token;
  return phrases.find(
    (phrase) =>
      phrase.startsWith(spelling) && phrase.split(" ").every((word, i) => tokens[index + i]?.spelling === word),
  );
}

function assertKnown(tokens: readonly Token[], index: number, text: string): void {
  const { spelling, startOffset, startLine, startColumn, image } = tokens[index] as Token;
  const before = tokens[index - 1];
  const gap = text.slice(before ? before.startOffset + before.image.length : 0, startOffset);
  const older = spelling && phraseAt(tokens, index, OLDER_PHRASES);
  if (older) throw new UnsupportedError(`Hive 1.2's ${older}`);
  const isNewer =
    (gap.includes("/*") && BLOCK_COMMENT.test(gap)) ||
    (spelling === "INTERVAL" && tokens[index + 1]?.type !== "string") ||
    (spelling && phraseAt(tokens, index, NEWER_PHRASES));
  if (isNewer) throw new HiveSyntaxError(startLine, startColumn - 1, `cannot recognize input near '${image}'`);
}

function asName(token: Token): Token {
  return { ...token, type: "identifier", spelling: "" };
}

/** There is no suffix D. So `1D` is a name, and `1.5D` is a number with the alias D. */
function withoutSuffix(token: Token): Token[] {
  const digits = token.image.slice(0, -1);
  if (!digits.includes(".")) return [asName(token)];
  const { startOffset, startColumn } = token;
  const place = { startOffset: startOffset + digits.length, startColumn: startColumn + digits.length };
  return [{ ...token, image: digits }, asName({ ...token, ...place, image: token.image.slice(-1) })];
}

export function asHive1Tokens(tokens: readonly Token[], text: string): Token[] {
  return tokens.flatMap((token, index) => {
    assertKnown(tokens, index, text);
    if (token.type === "number" && /[\d.]D$/i.test(token.image)) return withoutSuffix(token);
    // A unit belongs to an INTERVAL only. In `1 day` it is an alias.
    const isAlias = UNITS.has(token.spelling) && tokens[index - 2]?.spelling !== "INTERVAL";
    return isAlias || NEWER_KEYWORDS.has(token.spelling) ? asName(token) : token;
  });
}
