import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseExpression, parseQuery, parseStatement } from "../../../../src/emulator/hiveql/parser/parse.js";
import { HiveError, UnsupportedError } from "../../../../src/emulator/values/errors.js";
import { SAMPLES } from "./samples.js";

const tree = (text) =>
  JSON.parse(JSON.stringify(parseExpression(text), (key, value) => (key === "at" ? undefined : value)));

describe("statements", () => {
  it.each(SAMPLES)("%s", (text, expected) => {
    expect(parseStatement(text)).toMatchObject(expected);
  });

  it("takes any property key", () => {
    const { properties } = parseStatement("create database d with dbproperties ('__proto__'='x')");
    expect(Object.entries(properties)).toEqual([["__proto__", "x"]]);
  });

  it("takes 100,000 rows, and thousands of ORs", () => {
    const insert = parseStatement(`insert into t values ${Array(100_000).fill("(1,'a')").join()}`);
    expect(insert.query.body.rows).toHaveLength(100_000);
    expect(parseQuery(`select 1 where ${Array(5000).fill("a=-1").join(" or ")}`).body.where.operator).toBe("or");
  }, 60_000);
});

describe("expressions", () => {
  it.each([
    ["a or b and not c = d", "a or (b and (not (c = d)))"],
    ["a - b - c * d ^ e", "(a - b) - (c * (d ^ e))"],
    ["a | b & c || d + e", "a | (b & (c || (d + e)))"],
    ["a < b = c", "(a < b) = c"],
    ["a + b is null", "a + (b is null)"],
    ["!a != b", "not (a <> b)"],
    ["a not between 1 and 2 and b", "(not (a between 1 and 2)) and b"],
    ["a is distinct from b", "not (a <=> b)"],
    ["a like any ('x', 'y')", "a like 'x' or a like 'y'"],
    ["extract(week from d)", "weekofyear(d)"],
    ["d + 1 days", "d + interval (1) day"],
    ["(a, b)", "struct(a, b)"],
    ["current_date", "current_date()"],
    ["`A` /* x /* y */ z */ -- w", "a"],
  ])("%s is %s", (text, same) => {
    expect(tree(text)).toEqual(tree(same));
  });

  it.each([
    ["'it''s'", "its"],
    [`"a" 'b'`, "ab"],
    [String.raw`'\t\u0041\101\q\\\%\0'`, "\tAAq\\\\%\0"],
    ["'-- ;'", "-- ;"],
  ])("unescapes %s", (text, value) => {
    expect(parseExpression(text)).toEqual({ kind: "string", value });
  });

  it("tells numbers from names that start with a digit", () => {
    expect(["1e3", "1y", "1st", "1d2"].map((text) => tree(text).kind)).toEqual(["number", "number", "name", "name"]);
  });
});

describe("types", () => {
  const columnType = (text) => parseStatement(`CREATE TABLE t (a ${text})`).columns[0].type;

  it.each([
    ["NUMERIC", { kind: "decimal", precision: 10, scale: 0 }],
    ["double precision", { kind: "double" }],
    [
      "array<struct<`date`:integer>>",
      { kind: "array", element: { kind: "struct", fields: [{ name: "date", type: { kind: "int" } }] } },
    ],
  ])("%s", (text, type) => {
    expect(columnType(text)).toEqual(type);
  });

  it.each([
    ["decimal(39)", "Decimal precision out of allowed range [1,38]"],
    ["decimal(2,3)", "scale must be less than or equal to precision"],
    ["char(256)", "Char length 256 out of allowed range [1, 255]"],
  ])("refuses %s", (text, message) => {
    expect(() => columnType(text)).toThrow(message);
  });
});

describe("errors", () => {
  it.each([
    ["", "1:0 cannot recognize input near '<EOF>' '<EOF>' '<EOF>'"],
    ["select 1 +", "1:10 cannot recognize input near '<EOF>' '<EOF>' '<EOF>'"],
    ["select\n (1 from t", "2:4 missing ) at 'from'"],
    ["create table t (user int)", "1:16 cannot recognize input near 'user' 'int' ')'"],
    ["use a b", "1:6 missing EOF at 'b' near 'a'"],
    ["select 'a", "1:7 missing closing ' at '<EOF>'"],
    ["select #", "1:7 character '#' not supported here"],
    [
      "select '\n', \u2018a\u2019",
      "2:3 character '\u2018' not supported here (U+2018 is a typographic quote: type ' or \")",
    ],
    ["select\u00a01", "1:6 character '\u00a0' not supported here (U+00A0 is a no-break or other special space"],
    ["select 1 \u2013 why", "1:9 character '\u2013' not supported here (U+2013 is a typographic dash"],
    ["select a\u200b", "1:8 character '\u200b' not supported here (U+200B is invisible"],
    ["select café", "1:10 character 'é' not supported here (it can stand only inside quotes or backquotes)"],
  ])("places the mistake in %j", (text, message) => {
    expect(() => parseStatement(text)).toThrow(`FAILED: ParseException line ${message}`);
  });

  it.each([
    ["grant select on t to user u", "GRANT and REVOKE"],
    ["set role admin", "roles"],
    ["add jar /a.jar", "ADD JAR"],
    ["create role r", "roles"],
    ["from t insert into a select x select y", "a SELECT without INSERT in a multi-insert"],
    ["select transform(a) using 'cat' from t", "TRANSFORM"],
    ["select * from t tablesample (1 percent)", "TABLESAMPLE by size"],
    ["alter table t archive partition (a=1)", "ALTER TABLE ... ARCHIVE"],
  ])("refuses %s by name", (text, feature) => {
    expect(() => parseStatement(text)).toThrow(new UnsupportedError(feature));
  });

  it.each(["(", "not ", "- ", "f(", "1+", "case when ", "(select ", "* from (select ", "1 union select ", "a["])(
    "refuses %j repeated without end",
    (piece) => {
      expect(() => parseStatement(`select ${piece.repeat(20_000)}1`)).toThrow("nested this deeply");
    },
  );

  it("throws only its own errors for damaged statements", () => {
    const pieces = (text) => text.match(/\w+|\s+|./gs);
    const vocabulary = [...new Set(SAMPLES.flatMap(([text]) => pieces(text))), "", "", " constructor ", "\\", "é"];
    const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...vocabulary), fc.nat(99)), { maxLength: 3 });
    const property = fc.property(fc.constantFrom(...SAMPLES), edits, ([text], changes) => {
      const words = pieces(text);
      for (const [at, word, cut] of changes) words.splice(at % words.length, cut > 90 ? 999 : cut % 3, word);
      try {
        return typeof parseStatement(words.join("")).kind === "string";
      } catch (error) {
        return (error instanceof HiveError || error instanceof UnsupportedError) && error.message.length < 250;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 5000 });
  }, 60_000);
});
