import { useLayoutEffect, useRef } from "preact/hooks";

/** Binds keys, by their `event.key` in either case, wherever no field or dialog has a use for them. */
export function useKeys(actions: Readonly<Record<string, (event: KeyboardEvent) => void>>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const target = event.target as HTMLElement;
      const isTyping = target.closest("input, textarea, dialog, .cm-editor");
      if (isTyping && event.key === "Escape") target.blur();
      if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      // A button or a select keeps the focus after it is used, so it gets the space bar alone.
      if (event.key === " " && target.closest("button, summary, select")) return;
      const action = latest.current[event.key] ?? latest.current[event.key.toLowerCase()];
      if (!action) return;
      event.preventDefault();
      action(event);
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
