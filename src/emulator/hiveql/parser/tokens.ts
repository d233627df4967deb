// Only reserved words and symbols have token types of their own. Hive's other keywords are identifiers
// that the grammar tells by their spelling, so each of them is a valid name without being listed.
import { type CustomPatternMatcherFunc, createToken, type IToken, Lexer, type TokenType } from "chevrotain";
import { HiveSyntaxError } from "../../errors.js";
import { endOfComment, endOfQuoted } from "./text.js";

/** The keywords of Hive 3.1's lexer that its `nonReserved` rule leaves out. */
const RESERVED = `ALL ALTER AND ANY APPLICATION ARRAY AS AUTHORIZATION BETWEEN BIGINT BINARY BOOLEAN BOTH BY CASE CAST
  CHAR COLUMN COMMIT CONF CONSTRAINT CREATE CROSS CUBE CURRENT CURRENT_DATE CURRENT_TIMESTAMP CURSOR DATABASE DATE DEC
  DECIMAL DELETE DESCRIBE DISTINCT DIV DOUBLE DROP ELSE END EXCEPT EXCHANGE EXISTS EXTENDED EXTERNAL EXTRACT FALSE FETCH
  FLOAT FLOOR FOLLOWING FOR FORCE FOREIGN FROM FULL FUNCTION GRANT GROUP GROUPING HAVING IF IMPORT IN INNER INSERT INT
  INTEGER INTERSECT INTERVAL INTO IS JOIN LATERAL LEFT LESS LIKE LOCAL MACRO MAP MERGE MINUS MORE NONE NOT NULL NUMERIC
  OF ON ONLY OR ORDER OUT OUTER OVER PARTITION PERCENT PRECEDING PRECISION PRESERVE PRIMARY PROCEDURE RANGE READS REDUCE
  REFERENCES REGEXP REVOKE RIGHT RLIKE ROLLBACK ROLLUP ROW ROWS SELECT SET SMALLINT START SYNC TABLE TABLESAMPLE THEN
  TIME TIMESTAMP TIMESTAMPLOCALTZ TO TRANSFORM TRIGGER TRUE TRUNCATE UNBOUNDED UNION UNIQUE UNIQUEJOIN UPDATE USER USING
  VALUES VARCHAR WHEN WHERE WINDOW WITH`;

const SYMBOLS = "<=> <> <= >= || = < > . : , ; ( ) [ ] / + - * % & ~ | ^";

const SYNONYMS = new Map(Object.entries({ "==": "=", "!=": "<>", "!": "NOT" }));

const FIXED = new Map(`${RESERVED} ${SYMBOLS}`.split(/\s+/).map((name) => [name, createToken({ name })]));

function scanned(name: string, starts: string, end: typeof endOfQuoted, group?: string): TokenType {
  const pattern: CustomPatternMatcherFunc = (text, offset) => {
    const stop = starts.includes(text.charAt(offset)) ? end(text, offset) : -1;
    return stop < 0 ? null : [text.slice(offset, stop)];
  };
  return createToken({ name, pattern, start_chars_hint: [...starts], line_breaks: true, ...(group && { group }) });
}

export const Identifier = createToken({ name: "Identifier", pattern: /[A-Za-z0-9][A-Za-z0-9_]*/ });
export const StringLiteral = scanned("StringLiteral", `'"`, endOfQuoted);
export const NumberLiteral = createToken({
  name: "Number",
  pattern: /\d+[LSY]|\d+(?:\.\d*)?(?:E[+-]?\d+)?(?:BD|D)?/i,
  longer_alt: Identifier,
});
/** In Hive a word that starts with an underscore names a character set, so `_c0` needs backquotes. */
export const CharSetName = createToken({ name: "CharSetName", pattern: /_\w+/ });
const QuotedName = scanned("QuotedName", "`", endOfQuoted);
const Operator = createToken({ name: "Operator", pattern: /<=>|<>|<=|>=|==|!=|\|\||[=<>.:,;()[\]/+\-*%&~|^!]/ });

const LEXED = [
  createToken({ name: "Space", pattern: /[ \t\r\n]+/, group: Lexer.SKIPPED, line_breaks: true }),
  scanned("Comment", "-/", endOfComment, Lexer.SKIPPED),
  StringLiteral,
  QuotedName,
  NumberLiteral,
  Identifier,
  CharSetName,
  Operator,
];

export const VOCABULARY = [...LEXED, ...FIXED.values()];

/** The token type that a keyword (in upper case) or a symbol has. */
export function tokenTypeOf(spelling: string): TokenType {
  return FIXED.get(spelling) ?? Identifier;
}

/** A word in upper case, or a symbol. Literals and backquoted names have no spelling. */
export function spellingOf(token: IToken): string {
  return token.payload ?? "";
}

let lexer: Lexer | undefined;

export function tokenize(text: string): IToken[] {
  lexer ??= new Lexer(LEXED, {
    positionTracking: "onlyStart",
    lineTerminatorsPattern: /\n/g,
    lineTerminatorCharacters: ["\n"],
    recoveryEnabled: false,
    skipValidations: true,
  });
  const { tokens, errors } = lexer.tokenize(text);
  const [error] = errors;
  if (error) {
    const character = String.fromCodePoint(text.codePointAt(error.offset) ?? 0);
    const reason = "'\"`".includes(character)
      ? `missing closing ${character} at '<EOF>'`
      : `character '${character}' not supported here`;
    throw new HiveSyntaxError(error.line ?? 1, (error.column ?? 1) - 1, reason);
  }
  for (const token of tokens) {
    if (token.tokenType === Identifier) classify(token, token.image.toUpperCase());
    else if (token.tokenType === Operator) classify(token, SYNONYMS.get(token.image) ?? token.image);
    else if (token.tokenType === QuotedName) classify(token, "");
  }
  return tokens;
}

function classify(token: IToken, spelling: string): void {
  token.payload = spelling;
  token.tokenType = tokenTypeOf(spelling);
  token.tokenTypeIdx = token.tokenType.tokenTypeIdx ?? 0;
}
