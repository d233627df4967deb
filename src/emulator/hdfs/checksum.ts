/** 64 bits in hex, standing in for HDFS's MD5 of CRCs: it only has to tell contents apart. */
export function checksumOf(text: string): string {
  let low = 0xdeadbeef;
  let high = 0x41c6ce57;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 2654435761);
    high = Math.imul(high ^ code, 1597334677);
    low = (low << 13) | (low >>> 19);
  }
  return finish(low, high) + finish(high, low);
}

function finish(first: number, second: number): string {
  const mixed = Math.imul(first ^ (first >>> 16), 2246822507) ^ Math.imul(second ^ (second >>> 13), 3266489909);
  return (mixed >>> 0).toString(16).padStart(8, "0");
}
