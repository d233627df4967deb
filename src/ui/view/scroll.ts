import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Scrolls a box to where `topOf` says, whenever an input or the box's size changes. */
export function useScroll<T extends HTMLElement>(topOf: (box: T) => number, inputs: unknown[]): RefObject<T | null> {
  const ref = useRef<T>(null);
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return undefined;
    const scroll = (): void => box.scrollTo(0, topOf(box));
    const observer = new ResizeObserver(scroll);
    observer.observe(box);
    scroll();
    return () => observer.disconnect();
  }, inputs);
  return ref;
}
