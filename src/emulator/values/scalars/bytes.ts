// A BINARY value is a string with one character for each byte, so that any bytes survive.
import { TextBuilder } from "../../../collections/text-builder.js";

const NON_ASCII = /[\u0080-\uffff]/;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function bytesOf(binary: string): Uint8Array {
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export function encodeUtf8(text: string): string {
  if (!NON_ASCII.test(text)) return text;
  const binary = new TextBuilder();
  for (const byte of encoder.encode(text)) binary.add(String.fromCharCode(byte));
  return binary.text();
}

export function decodeUtf8(binary: string): string {
  return NON_ASCII.test(binary) ? decoder.decode(bytesOf(binary)) : binary;
}

/** Undefined if the text is not Base64. */
export function decodeBase64(text: string): string | undefined {
  try {
    return atob(text);
  } catch {
    return undefined;
  }
}
