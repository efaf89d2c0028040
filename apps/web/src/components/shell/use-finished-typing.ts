import { useEffect, useState } from "react";

/** Longer than the pause between two words, or the search for a key. */
const PAUSE_MS = 1200;

/**
 * Whether `text` is all that its writer means to ask: it ends in a question mark, has rested, or `finish` was called.
 * Until then nobody should be told that it has no answer.
 */
export function useFinishedTyping(text: string) {
  const [rested, setRested] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setRested(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return { finished: rested === text || /[?？]\s*$/.test(text), finish: () => setRested(text) };
}
