// The bundler puts this file in place of Node modules that memfs imports. The emulator's synchronous file calls
// need only Buffer. The other exports are for memfs's streams and watchers, and must only exist while memfs loads.
export { Buffer } from "buffer/index.js";

export class EventEmitter {}
export function Readable(): void {}
export function Writable(): void {}
