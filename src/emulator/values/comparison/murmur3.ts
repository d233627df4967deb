const SEED = 104_729;

function rotateLeft(value: number, bits: number): number {
  return (value << bits) | (value >>> (32 - bits));
}

function scramble(block: number): number {
  return Math.imul(rotateLeft(Math.imul(block, 0xcc9e2d51), 15), 0x1b873593);
}

/** Hive's Murmur3.hash32. Unlike the reference, it sign-extends the bytes after the last whole block. */
export function murmur3(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const tailStart = bytes.length & ~3;
  let hash = SEED;
  for (let i = 0; i < tailStart; i += 4) {
    hash = (Math.imul(rotateLeft(hash ^ scramble(view.getInt32(i, true)), 13), 5) + 0xe6546b64) | 0;
  }
  let tail = 0;
  for (let i = tailStart; i < bytes.length; i++) tail ^= view.getInt8(i) << (8 * (i - tailStart));
  hash ^= scramble(tail) ^ bytes.length;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}
