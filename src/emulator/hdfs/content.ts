import { checksumOf } from "./checksum.js";

const NON_ASCII = /[\u0080-\uffff]/;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A file's bytes, as UTF-8 text. They never change, so copies share them, and all that is worked out from them. */
export class Content {
  readonly text: string;
  /** In bytes. */
  readonly length: number;
  private knownChecksum: string | undefined;
  private lastReader: object | undefined;
  private lastRead: unknown;

  constructor(text: string) {
    const bytes = NON_ASCII.test(text) ? encoder.encode(text) : undefined;
    // Half of a surrogate pair does not survive being stored.
    this.text = bytes ? decoder.decode(bytes) : text;
    this.length = (bytes ?? text).length;
  }

  get checksum(): string {
    this.knownChecksum ??= checksumOf(this.text);
    return this.knownChecksum;
  }

  /** What a reader makes of the text, which must depend on nothing else. The last reader's answer is kept. */
  readBy<T>(reader: { decode(text: string, uri: string): T }, uri: string): T {
    if (reader !== this.lastReader) {
      this.lastRead = reader.decode(this.text, uri);
      this.lastReader = reader;
    }
    return this.lastRead as T;
  }
}
