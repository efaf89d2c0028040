import { useRouter } from "next/navigation";
import { useEffect, useRef, useState, useTransition } from "react";
import { decisionsHref } from "@/lib/routes.ts";
import { type Filters, readFilters } from "./filters.ts";

const TYPING_PAUSE_MS = 120;

/** The filters as the user has set them, which run ahead of the URL while a search is on its way. */
export function useFilters(inUrl: Filters) {
  const router = useRouter();
  const [draft, setDraft] = useState(inUrl);
  const [searching, startSearch] = useTransition();
  const [typing, setTyping] = useState(false);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const busy = typing || searching;

  // A link or the Back button changed the URL.
  const [seen, setSeen] = useState(decisionsHref(inUrl));
  if (seen !== decisionsHref(inUrl)) {
    setSeen(decisionsHref(inUrl));
    if (!busy && decisionsHref(readFilters(draft)) !== decisionsHref(inUrl)) setDraft(inUrl);
  }

  const cancel = () => {
    clearTimeout(timer.current);
    setTyping(false);
  };
  useEffect(() => () => clearTimeout(timer.current), []);

  const go = (filters: Filters, how: "push" | "replace") => {
    cancel();
    startSearch(() => router[how](decisionsHref(readFilters(filters)), { scroll: false }));
  };

  return {
    draft,
    busy,
    cancel,
    /** For a chosen filter: searches at once, and adds a step to the browser's history. */
    choose(filters: Filters) {
      setDraft(filters);
      go(filters, "push");
    },
    /** For a keystroke: searches after a pause, and adds no step to the browser's history. */
    type(filters: Filters) {
      setDraft(filters);
      setTyping(true);
      clearTimeout(timer.current);
      timer.current = setTimeout(() => go(filters, "replace"), TYPING_PAUSE_MS);
    },
  };
}
