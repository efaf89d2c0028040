import { useEffect, useEffectEvent } from "react";

export function useKeydown(handler: (event: KeyboardEvent) => void): void {
  const onKeydown = useEffectEvent(handler);
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeydown(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}

/** A key pressed by itself, outside any field or dialog. */
export function isShortcut(event: KeyboardEvent): boolean {
  if (event.metaKey || event.ctrlKey || event.altKey || event.isComposing) return false;
  return !(event.target instanceof Element && event.target.closest("input, textarea, select, dialog[open]"));
}

/** Moves the focus through the links marked `data-row`. */
export function focusRow(step: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>("[data-row]")].filter((row) =>
    row.checkVisibility(),
  );
  const current = rows.findLastIndex((row) => (row.closest("li") ?? row).contains(document.activeElement));
  rows[current + step]?.focus();
}
