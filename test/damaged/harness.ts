// A longer run: HIVESIM_FUZZ_TIMES=100 HIVESIM_FUZZ_SEED=2 npx vitest run test/damaged
import fc from "fast-check";
import { expect } from "vitest";

const TIMES = Number(process.env.HIVESIM_FUZZ_TIMES ?? 1);
const SEED = Number(process.env.HIVESIM_FUZZ_SEED ?? 1);

export const TIMEOUT_MS = 60_000 * TIMES;

/**
 * `attempt` tells whether the input was accepted, and throws only for a bug. Each bug is reported once, and
 * the inputs must be neither all accepted nor all refused.
 */
export function survives(inputs, count, attempt) {
  const bugs = new Map();
  const verdicts = new Set();
  for (const input of fc.sample(inputs, { seed: SEED, numRuns: count * TIMES })) {
    try {
      verdicts.add(attempt(input));
    } catch (error) {
      const stack = String(error.stack).split("\n").slice(0, 4);
      bugs.set(stack.slice(1).join(), `${stack.join("\n")}\n${error.input ?? JSON.stringify(input)}`);
    }
  }
  expect([...bugs.values()].join("\n\n")).toBe("");
  expect(verdicts).toEqual(new Set([true, false]));
}

/** Puts what was really tried into the report of a bug. */
export function trying(input, body) {
  try {
    return body();
  } catch (error) {
    throw Object.assign(error, { input: error.input ?? input });
  }
}

export const index = fc.noBias(fc.nat());

export const pick = (items, at) => items[at % items.length];

const ODD_WORDS = [
  ...["", "0", "-1", "2147483648", "9223372036854775807", "1e400", "NULL", "__proto__", "constructor", "..", "é", "😀"],
  ..."'\"`\\/*,.:;#&!|>()[]{}%=$- \t\r\n\0\ufeff\u00a0\ud800",
];

/** Edits for `damage`: each puts an odd word, or one of the text's own, in the place of a few words. */
export const edits = fc.array(fc.tuple(index, index, fc.option(fc.constantFrom(...ODD_WORDS), { freq: 2 }), index), {
  minLength: 1,
  maxLength: 2,
});

export function damage(text, changes) {
  const words = text.match(/\w+|./gs) ?? [""];
  for (const [at, from, odd, cut] of changes) {
    // Mostly a word for a word, as that gets past the syntax.
    const places = [...words.keys()].filter((place) => cut % 4 === 0 || /\w/.test(words[place]));
    const count = cut % 50 === 0 ? words.length : pick([1, 1, 1, 1, 0, 2, 5], cut);
    words.splice(pick(places, at) ?? 0, count, odd ?? words[pick(places, from)] ?? "");
  }
  return words.join("");
}

export const ODD_VALUES = [
  null,
  undefined,
  true,
  -1,
  0,
  1.5,
  2 ** 53 - 1,
  "",
  " ",
  "/",
  "a/../b",
  "s3a://x/y",
  "${i}",
  [],
  {},
  [[]],
];

/** Edits for `damageData`: each replaces one value by an odd one, by another of the data, or by its own damaged text. */
export const dataEdit = fc.tuple(index, index, fc.constantFrom("odd", "other", "text", "text"), edits);

export function damageData(data, [at, from, kind, changes]) {
  const placesIn = (value) =>
    Object.entries(value ?? {}).flatMap(([key, inner]) => [
      [value, key],
      ...(typeof inner === "object" ? placesIn(inner) : []),
    ]);
  const copy = structuredClone(data);
  const places = placesIn(copy);
  const texts = places.filter(([parent, key]) => typeof parent[key] === "string");
  const [parent, key] = pick(kind === "text" && texts.length > 0 ? texts : places, at);
  const [otherParent, otherKey] = pick(places, from);
  if (kind === "text") parent[key] = damage(String(parent[key]), changes);
  else parent[key] = structuredClone(kind === "odd" ? pick(ODD_VALUES, from) : otherParent[otherKey]);
  return copy;
}
