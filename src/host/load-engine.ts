import v8 from "node:v8";
import { loadEngine as loadInHeap } from "../emulator/cluster/world.js";

/** V8's limit includes its young generation, which holds nothing for long. Node 23 made that larger. */
const YOUNG_GENERATION_BYTES = (Number.parseInt(process.versions.node, 10) < 23 ? 48 : 192) * 2 ** 20;

/** The size of each thread's heap, as `--max-old-space-size` sets it. */
export function heapBytes(): number {
  const limitBytes = v8.getHeapStatistics().heap_size_limit;
  // On a machine with little memory, the young generation is smaller too.
  return Math.max(limitBytes - YOUNG_GENERATION_BYTES, limitBytes / 3);
}

/** Loads the engine in Node, with limits that fit this thread's heap. */
export function loadEngine(): Promise<void> {
  return loadInHeap({ heapBytes: heapBytes() });
}
