// Hashes, digests and encodings.

import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha224, sha256, sha384, sha512 } from "@noble/hashes/sha2.js";
import { replaceEach, TextBuilder } from "../../../collections/text-builder.js";
import { hashRow } from "../../values/comparison/bucket.js";
import { UnsupportedError } from "../../values/errors.js";
import { checkLength } from "../../values/limits.js";
import { bytesOf, decodeUtf8, encodeUtf8 } from "../../values/scalars/bytes.js";
import { BIGINT, BINARY, INT, isIntegral, isText, STRING } from "../../values/type-name.js";
import type { HiveType, Value } from "../../values/types.js";
import { argument, type FunctionTable, runtimeError, type ScalarFunction, strict, wrongArguments } from "./call.js";
import { evaluateAll } from "./compiled.js";

type Digest = (bytes: Uint8Array) => Uint8Array;

const SHA2_BY_BITS = new Map<number, Digest>([
  [0, sha256],
  [1, sha1],
  [224, sha224],
  [256, sha256],
  [384, sha384],
  [512, sha512],
]);

const HEX_PAIRS = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/** A function of bytes that also takes any other primitive, as its text. */
function ofBytes(type: HiveType, apply: (binary: string) => Value): ScalarFunction {
  return (call) =>
    argument(call, 0).type.kind === "binary"
      ? strict([BINARY], type, apply)(call)
      : strict([STRING], type, (text: string) => apply(encodeUtf8(text)))(call);
}

function digest(algorithm: Digest): ScalarFunction {
  return ofBytes(STRING, (binary) => hex(algorithm(bytesOf(binary))));
}

function crc32(binary: string): bigint {
  let crc = -1;
  for (const byte of bytesOf(binary)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return BigInt(~crc >>> 0);
}

function hash(version: 1 | 2): ScalarFunction {
  return ({ args }) => {
    const types = args.map((arg) => arg.type);
    return { type: INT, evaluate: (row) => hashRow(evaluateAll(args, row), types, version) };
  };
}

function hex(bytes: Uint8Array): string {
  checkLength(2 * bytes.length);
  const digits = new TextBuilder();
  for (const byte of bytes) digits.add(HEX_PAIRS[byte] as string);
  return digits.text();
}

function unhex(text: string): Value {
  if (/[^\da-f]/i.test(text)) return null;
  return replaceEach(text.length % 2 === 0 ? text : `0${text}`, /../g, ([pair]) =>
    String.fromCharCode(Number.parseInt(pair, 16)),
  );
}

/** What is not Base64 is skipped, and so is a last character that makes no byte. */
function unbase64(text: string): string {
  const digits = replaceEach(text, /[^\da-z+/]+/gi, () => "");
  return atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

/** Matches what a character set of single bytes lacks. Undefined for UTF-8. */
function unmappableIn(charset: string): RegExp | undefined {
  if (/^iso-8859-1$/i.test(charset)) return /[\u0100-\uffff]/;
  if (/^us-ascii$/i.test(charset)) return /[\u0080-\uffff]/;
  if (/^utf-?8$/i.test(charset)) return undefined;
  throw new UnsupportedError(`the character set ${charset}`);
}

function transcode(inUtf8: (text: string) => string): (text: string, charset: string) => string {
  return (text, charset) => {
    const unmappable = unmappableIn(charset);
    if (!unmappable) return inUtf8(text);
    if (!unmappable.test(text)) return text;
    throw runtimeError(`java.nio.charset.UnmappableCharacterException: not in ${charset}`);
  };
}

const hexOfNumber = strict([BIGINT], STRING, (value: bigint) => BigInt.asUintN(64, value).toString(16).toUpperCase());
const hexOfBytes = ofBytes(STRING, (binary) => hex(bytesOf(binary)).toUpperCase());

export const ENCODING_FUNCTIONS: FunctionTable = {
  hash: hash(1),
  murmur_hash: hash(2),
  md5: digest(md5),
  sha: digest(sha1),
  sha1: digest(sha1),
  sha2: strict([BINARY, INT], STRING, (binary: string, bits: number) => {
    const algorithm = SHA2_BY_BITS.get(bits);
    return algorithm ? hex(algorithm(bytesOf(binary))) : null;
  }),
  crc32: ofBytes(BIGINT, crc32),
  hex: (call) => (isIntegral(argument(call, 0).type) ? hexOfNumber : hexOfBytes)(call),
  unhex: strict([STRING], BINARY, unhex),
  base64: (call) => {
    if (isText(argument(call, 0).type)) throw wrongArguments(call);
    return strict([BINARY], STRING, (binary: string) => btoa(binary))(call);
  },
  unbase64: strict([STRING], BINARY, unbase64),
  encode: strict([STRING, STRING], BINARY, transcode(encodeUtf8)),
  decode: strict([BINARY, STRING], STRING, transcode(decodeUtf8)),
};
