// Text that is compressed and written in base64: a shared scenario, or a timeline's recording.

/** Throws a RangeError as soon as there are more than `maxBytes`, and another error for damaged input. */
export async function inflate(base64: string, maxBytes = Number.POSITIVE_INFINITY): Promise<string> {
  const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  // A little at a time, as one piece is inflated whole before anything can be counted.
  let offset = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset >= bytes.length) controller.close();
      else controller.enqueue(bytes.subarray(offset, offset + 4096));
      offset += 4096;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let [text, size] = ["", 0];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > maxBytes) {
      await reader.cancel();
      throw new RangeError("too large");
    }
    text += decoder.decode(read.value, { stream: true });
  }
  return text + decoder.decode();
}
