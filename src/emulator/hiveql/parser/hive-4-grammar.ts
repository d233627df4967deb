// There is one parser, Hive 3's, with a few clauses of Hive 4. This file refuses the rest of Hive 4's syntax by name,
// where the parser alone would call it a typing error.

import { HiveSyntaxError, UnsupportedError } from "../../values/errors.js";
import type { Statement } from "../ast/statement.js";
import type { Dialect } from "./grammar.js";
import { parseStatement } from "./parse.js";
import type { Token } from "./tokens.js";

/** Each is matched against the statement's words, with one space between them. A literal or a quoted name is `?`. */
const NEWER_SYNTAX: Readonly<Record<string, RegExp>> = {
  "Iceberg tables":
    /STORED BY ICEBERG|PARTITIONED BY SPEC|SET PARTITION SPEC|CONVERT TO|^OPTIMIZE TABLE|FOR SYSTEM_(TIME|VERSION)|(?<=^ALTER TABLE \S+ (\. \S+ )?)(EXECUTE|(CREATE|DROP) (OR REPLACE )?(BRANCH|TAG))/,
  "data connectors": /^(CREATE|ALTER|DROP|DESC|DESCRIBE) CONNECTOR|^SHOW CONNECTORS|^CREATE REMOTE/,
  "PREPARE and EXECUTE": /^(EXPLAIN )?(PREPARE|EXECUTE)/,
  "ABORT COMPACTIONS": /^ABORT COMPACTIONS/,
  "SHOW COMPACTIONS with a filter": /^SHOW COMPACTIONS/,
  "COMPACT with POOL, CLUSTERED INTO or ORDER BY": /(?<=COMPACT \? (AND WAIT )?)(POOL|CLUSTERED|ORDER)/,
  "SHOW SORTED COLUMNS": /^SHOW SORTED/,
  "SHOW PARTITIONS with WHERE, ORDER BY or LIMIT": /^SHOW PARTITIONS .* (WHERE|ORDER|LIMIT)/,
  "CREATE TABLE ... LIKE FILE": /LIKE FILE/,
  "UNSET SERDEPROPERTIES": /UNSET SERDEPROPERTIES/,
  "materialized views with buckets or a sort order": /(CLUSTERED|DISTRIBUTED) ON/,
  "EXPLAIN AST, DDL and DEBUG": /^EXPLAIN (AST|DDL|DEBUG)/,
  "the type REAL": /(?<=AS |[(,] \S+ )REAL(?= [,)]| NOT| COMMENT)|REAL \(/,
  "ANTI JOIN": /LEFT ANTI/,
  QUALIFY: /(?<!SELECT |[(,.] |AS )QUALIFY/,
  "IS UNKNOWN": /IS (NOT )?UNKNOWN/,
  "TRIM with LEADING, TRAILING, BOTH or FROM": /TRIM \( (LEADING|TRAILING|BOTH|(\S+ )?FROM)/,
  "IGNORE NULLS and RESPECT NULLS": /(IGNORE|RESPECT) NULLS/,
  "WITHIN GROUP": /WITHIN GROUP/,
  "CAST ... FORMAT": /FORMAT \? \)/,
  "comparisons with ANY, SOME or ALL": /(ANY|SOME|ALL) \( SELECT/,
  "a list of columns after the name of a subquery": /(WITH|\) ,|\) AS|\)) \S+ \((?= \S+ [,)])/,
  "VALUES as a query": /(^|\( )VALUES/,
};

function spelled(tokens: readonly Token[]): string {
  return tokens.map(({ spelling }) => spelling || "?").join(" ");
}

/** The feature whose words stand at the place of the error, or end just before it. */
function featureAt(tokens: readonly Token[], { line, column }: HiveSyntaxError): string | undefined {
  const read = tokens.filter(
    (token) => token.startLine < line || (token.startLine === line && token.startColumn <= column),
  );
  const [text, place] = [spelled(tokens), spelled(read).length + 1];
  return Object.keys(NEWER_SYNTAX).find((feature) =>
    [...text.matchAll(new RegExp(`(?<!\\S)(?:${NEWER_SYNTAX[feature]?.source})(?!\\S)`, "g"))].some(
      ({ index, 0: words }) => index <= place && place <= index + words.length + 1,
    ),
  );
}

export function parseHive4(text: string, dialect: Dialect): Statement {
  try {
    return parseStatement(text, { ...dialect, hasHive4Clauses: true });
  } catch (error) {
    const feature = error instanceof HiveSyntaxError && featureAt(dialect.tokenize(text), error);
    throw feature ? new UnsupportedError(feature) : error;
  }
}
