// The bundler puts this in place of the Node modules that memfs imports. The emulator works on a volume's links
// and nodes, which need only Buffer. The rest is for memfs's `fs` calls, and has only to exist as they load.
export { Buffer } from "buffer/index.js";

export class EventEmitter {}
export function Readable(): void {}
export function Writable(): void {}
export const sep = "/";
export const posix = { sep };
