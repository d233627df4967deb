import type { VNode } from "preact";
import { visible } from "../view/playback.js";
import { useScroll } from "../view/scroll.js";

/** The scenario's text with numbered lines, of which one is marked and in view. */
export function Listing({ text, line }: { text: string; line: number | undefined }): VNode {
  const list = useScroll<HTMLOListElement>(
    (box) => (box.querySelector<HTMLElement>(".present")?.offsetTop ?? 0) - box.clientHeight / 2,
    [line],
  );
  return (
    <ol class="scroll listing" ref={list}>
      {visible(text)
        .trimEnd()
        .split("\n")
        .map((content, index) => (
          <li class={index + 1 === line ? "present" : undefined}>{content}</li>
        ))}
    </ol>
  );
}
