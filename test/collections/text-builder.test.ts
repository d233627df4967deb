import { expect, test } from "vitest";
import { anyOf, replaceEach } from "../../src/collections/text-builder.js";

test("replaceEach gives what replace gives, over many joins", () => {
  const text = "ab😀".repeat(10_000);
  expect(replaceEach(text, /b(.)/gu, ([, next]) => next + next)).toBe(text.replace(/b(.)/gu, "$1$1"));
});

test("a replacement may use the same pattern, or throw", () => {
  const pattern = /\d/g;
  expect(replaceEach("1-2", pattern, ([digit]) => replaceEach(`<<${digit}`, pattern, () => "n"))).toBe("<<n-<<n");
  expect(() => replaceEach("1-2", pattern, () => JSON.parse(""))).toThrow();
  expect(pattern.lastIndex).toBe(0);
});

test("anyOf takes every character as it is", () => {
  expect("^a-b]c\\d".replace(anyOf([..."^a-c]\\"]), "")).toBe("bd");
});
