import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useRef, useState, useTransition } from "react";
import { decisionsHref } from "@/lib/routes.ts";
import { type Filters, readFilters } from "./filters.ts";

const TYPING_PAUSE_MS = 120;

/** The filters as the user has set them, which run ahead of the URL while a search is on its way. */
export function useFilters(inUrl: Filters) {
  const router = useRouter();
  const [draft, setDraft] = useState(inUrl);
  const [searching, startSearch] = useTransition();
  const [typing, setTyping] = useState(false);
  const [due, setDue] = useState<Filters>();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const busy = typing || due !== undefined || searching;

  // A link or the Back button changed the URL.
  const [seen, setSeen] = useState(decisionsHref(inUrl));
  if (seen !== decisionsHref(inUrl)) {
    setSeen(decisionsHref(inUrl));
    if (!busy && decisionsHref(readFilters(draft)) !== decisionsHref(inUrl)) setDraft(inUrl);
  }

  const cancel = () => {
    clearTimeout(timer.current);
    setTyping(false);
    setDue(undefined);
  };
  useEffect(() => () => clearTimeout(timer.current), []);

  const go = (filters: Filters, how: "push" | "replace") =>
    startSearch(() => router[how](decisionsHref(readFilters(filters)), { scroll: false }));

  // One search at a time: the server would finish those of every half word before it began the last.
  const send = useEffectEvent((filters: Filters) => {
    setDue((latest) => (latest === filters ? undefined : latest));
    go(filters, "replace");
  });
  useEffect(() => {
    if (due && !searching) send(due);
  }, [due, searching]);

  return {
    draft,
    busy,
    cancel,
    /** For a chosen filter: searches at once, and adds a step to the browser's history. */
    choose(filters: Filters) {
      setDraft(filters);
      cancel();
      go(filters, "push");
    },
    /** For a keystroke: searches after a pause, and adds no step to the browser's history. */
    type(filters: Filters) {
      setDraft(filters);
      setTyping(true);
      setDue(undefined);
      clearTimeout(timer.current);
      timer.current = setTimeout(() => {
        setTyping(false);
        setDue(filters);
      }, TYPING_PAUSE_MS);
    },
  };
}
