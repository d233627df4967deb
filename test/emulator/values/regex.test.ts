import fc from "fast-check";
import { expect, test } from "vitest";
import { JavaRegex } from "../../../src/emulator/values/regex/java-regex.js";

const RUNS = Number(process.env.HIVESIM_RUNS ?? 2000);

const { pattern } = fc.letrec((tie) => ({
  pattern: fc.array(tie("sequence"), { minLength: 1, maxLength: 2 }).map((parts) => parts.join("|")),
  sequence: fc.array(tie("term"), { maxLength: 3 }).map((parts) => parts.join("")),
  term: fc.oneof(
    { maxDepth: 3 },
    fc.tuple(fc.constantFrom("a", "b", ".", "[^a]", "\\w", "😀"), tie("count")).map((parts) => parts.join("")),
    fc.constantFrom("^", "$", "\\b"),
    fc.tuple(fc.constantFrom("(", "(?:"), tie("pattern"), tie("count")).map(([a, b, c]) => `${a}${b})${c}`),
    fc.tuple(fc.constantFrom("(?=", "(?!", "(?<=", "(?<!"), tie("pattern")).map(([a, b]) => `${a}${b})`),
  ),
  count: fc.constantFrom("", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{0,2}", "{1,}", "{1,2}?"),
}));

test("finds what JavaScript's engine finds", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "a", "b", " "), maxLength: 7 });
  const property = fc.property(pattern, text, (source, subject) => {
    const regex = JavaRegex.compile(source);
    const native = [...subject.matchAll(new RegExp(source, "gu"))].map((match) => [match.index, match[0]]);
    expect([...regex.findAll(subject)].map(({ start, groups }) => [start, groups[0]])).toEqual(native);
    expect(regex.matchesWhole(subject)).toBe(new RegExp(`^(?:${source})$`, "u").test(subject));
  });
  fc.assert(property, { seed: 1, numRuns: RUNS });
}, 600_000);

test.each([
  ["(\\w+)@(\\w+)", "to ann@host.", ["ann@host", "ann", "host"]],
  ["(?i)(a+)-\\1", "aa-AA", ["aa-AA", "aa"]],
  ["(?<x>.)\\k<x>", "abba", ["bb", "b"]],
  ["(?<=😀).", "a😀😀", ["😀"]],
  ["(?=(a))b|a", "a", ["a", undefined]],
  // As in Java, and unlike JavaScript: a group keeps its last capture, and one without any matches nothing.
  ["(?:(a)|b)+", "ab", ["ab", "a"]],
  ["(a)?b\\1", "b", undefined],
])("%s in %s", (source, text, groups) => {
  expect(JavaRegex.compile(source).find(text)?.groups).toEqual(groups);
});

// Each answer is that of java.util.regex in Java 17, and JavaScript's engine gives the opposite to most.
test.each([
  ["\\s", "\u00a0", false],
  ["\\S", "\u00a0", true],
  ["[\\S]", "\u00a0", true],
  ["[^\\s]", "\u3000", true],
  ["(?i)é", "É", false],
  ["(?i)[a-zé]", "É", false],
  ["(?i)(.)\\1", "éÉ", false],
  ["[a-z&&[^b]]", "a", true],
  ["[a-z&&[^b]]", "b", false],
  ["[a-z&&[^b]]", "1", false],
  ["a$", "a\n", true],
  ["a$", "a\r\n", true],
  ["a\\Z", "a\r\n", true],
  ["a$", "a\n\n", false],
  ["\r$", "\r\n", false],
  [".", "\u0085", false],
  ["\\bcaf\\b", "café", false],
  ["\\bété\\b", "un été", true],
  ["caf\\B", "café", true],
  ["\\w", "é", false],
])("accents, spaces and line endings are as in Java: %j in %j", (source, text, isFound) => {
  expect(JavaRegex.compile(source).find(text) !== undefined).toBe(isFound);
});

test.each(["(a+)+b", "(a|aa)*b", ".*.*.*.*b", "(.*a){12}b"])(
  "%s is quick to fail, and still finds a late match",
  (source) => {
    const text = "a".repeat(5000);
    expect(JavaRegex.compile(source).find(text)).toBeUndefined();
    expect(JavaRegex.compile(source).find(`${text}\n${text}b`)).toMatchObject({ start: 5001, end: 10_002 });
  },
);

test.each([
  ["(a+)+\\1b", "takes more than 20,000,000 steps"],
  ["(a{1000}){1000}", "of more than 200,000 parts"],
  [`${"(?:".repeat(700)}${")".repeat(700)}`, "nested more than 600 deep"],
])("refuses runaway pattern %#", { timeout: 60_000 }, (source, message) => {
  expect(() => JavaRegex.compile(source).find("a".repeat(60))).toThrow(message);
});
