const UTF_8 = new TextEncoder();
const BUFFER_BYTES = 65_536;
const MAX_BYTES_PER_UNIT = 3;

/**
 * Gives an encoder for text that is copied on at once, into SQLite or memfs. Its result lasts only until its next call.
 * A new buffer for each text costs more than the encoding does.
 */
export function transientUtf8(): (text: string) => Uint8Array {
  const buffer = new Uint8Array(BUFFER_BYTES);
  return (text) =>
    text.length * MAX_BYTES_PER_UNIT > BUFFER_BYTES
      ? UTF_8.encode(text)
      : buffer.subarray(0, UTF_8.encodeInto(text, buffer).written);
}

/** Gives room for bytes that are decoded at once. Its result lasts only until its next call. */
export function transientBytes(): (length: number) => Uint8Array {
  const buffer = new Uint8Array(BUFFER_BYTES);
  return (length) => (length > BUFFER_BYTES ? new Uint8Array(length) : buffer.subarray(0, length));
}
