import { useLayoutEffect, useRef } from "preact/hooks";

/** Binds keys, by their `event.key` in either case, wherever no field, list or dialog has a use for them. */
export function useKeys(actions: Readonly<Record<string, (event: KeyboardEvent) => void>>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const target = event.target as HTMLElement;
      const isTyping = target.closest("input, textarea, dialog, .cm-editor");
      // A list finds its options by their first letters.
      const isChoosing = target.closest("select");
      if ((isTyping || isChoosing) && event.key === "Escape") target.blur();
      if (isTyping || (isChoosing && event.key.length === 1) || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === " " && target.closest("button, summary")) return;
      const action = latest.current[event.key] ?? latest.current[event.key.toLowerCase()];
      if (!action) return;
      event.preventDefault();
      action(event);
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

/**
 * A button or a list that was used with the pointer gives up the focus, so that the next key goes to the page. One
 * that was used with the keyboard keeps it.
 */
export function releaseFocusAfterPointer(): void {
  let isUsingKeys = false;
  const release = (selector: string, { target }: Event): void => {
    if (!isUsingKeys) (target as Element).closest<HTMLElement>(selector)?.blur();
  };
  const notice = ({ type }: Event): void => {
    isUsingKeys = type === "keydown";
  };
  addEventListener("keydown", notice, true);
  addEventListener("pointerdown", notice, true);
  addEventListener("click", (event) => release("button, summary", event), true);
  addEventListener("change", (event) => release("select", event), true);
}
