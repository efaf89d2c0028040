"use client";

import { LoaderCircle, Search, SlidersHorizontal } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { focusRow } from "@/components/shell/keys.ts";
import { useFinishedTyping } from "@/components/shell/use-finished-typing.ts";
import { Input } from "@/components/ui/field.tsx";
import { Kbd } from "@/components/ui/kbd.tsx";
import { Switcher } from "@/components/ui/switcher.tsx";
import { chipClass, FilterSelect } from "./filter-select.tsx";
import { ENTRY_STATUSES, type Filters, isNarrowed, shownKind, withChange } from "./filters.ts";
import { MeaningActivity } from "./meaning/activity.tsx";
import { MeaningChip } from "./meaning/buttons.tsx";
import { useFilters } from "./use-filters.ts";

const KINDS: Record<string, string> = { Decisions: "reasons", Bugs: "bugs", "All commits": "all" };

interface Props {
  filters: Filters;
  choices: Record<"type" | "author" | "branch", string[]>;
  /** How many results there are, in words. */
  count: string | undefined;
  children: ReactNode;
}

export function SearchForm({ filters, choices, count, children }: Props) {
  const { draft, busy, cancel, choose, type } = useFilters(filters);
  const { finished, finish } = useFinishedTyping(draft.q ?? "");
  // The results on show may still be those of half a word.
  const typing = !finished || (busy && draft.q !== filters.q);
  const [expanded, setExpanded] = useState(false);
  const narrowed = Boolean(draft.path || draft.since || draft.until);

  // Search for whatever was typed before the page's scripts had loaded.
  const field = useRef<HTMLInputElement>(null);
  const catchUp = useEffectEvent((q = "") => q !== (draft.q ?? "") && type(withChange(draft, { q })));
  useEffect(() => void catchUp(field.current?.value), []);

  const select = (name: keyof Filters, label: string, options: readonly string[]) => (
    <FilterSelect
      label={label}
      value={draft[name]}
      choices={options}
      onChange={(value) => choose(withChange(draft, { [name]: value }))}
    />
  );
  const typed = (name: keyof Filters) => ({
    name,
    value: draft[name] ?? "",
    onChange: (event: { target: { value: string } }) =>
      type(withChange(draft, { [name]: event.target.value })),
  });
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>) => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter") finish();
    if (event.key === "Escape" && !draft.q) event.currentTarget.blur();
    if (event.key !== "ArrowDown") return;
    event.preventDefault();
    focusRow(1);
  };

  return (
    <>
      <search>
        <div className="flex h-10 items-center gap-2.5 rounded-lg border border-line-strong bg-raised px-3 shadow-xs focus-within:border-accent focus-within:ring-3 focus-within:ring-accent/15">
          {busy ? (
            <LoaderCircle className="size-4 text-faint motion-safe:animate-spin" />
          ) : (
            <Search className="size-4 text-faint" />
          )}
          <input
            ref={field}
            type="search"
            aria-label="Search decisions"
            aria-keyshortcuts="/"
            placeholder="Ask “why did we…?”, or search"
            autoComplete="off"
            spellCheck={false}
            onKeyDown={onKeyDown}
            className="h-full min-w-0 flex-1 text-[16px] text-ellipsis outline-none md:text-base"
            {...typed("q")}
          />
          <MeaningChip />
          <Kbd>/</Kbd>
        </div>
        <div className="mt-2.5 flex flex-wrap items-center gap-1.5">
          <div className="max-sm:-order-2 sm:mr-1.5">
            <Switcher
              label="Kind"
              names={Object.keys(KINDS)}
              chosen={Object.keys(KINDS).find((name) => KINDS[name] === shownKind(draft)) ?? "Decisions"}
              onChoose={(name) => choose(withChange(draft, { kind: KINDS[name] ?? "all" }))}
            />
          </div>
          {select("status", "Status", ENTRY_STATUSES)}
          {select("type", "Type", choices.type)}
          {select("author", "Author", choices.author)}
          {select("branch", "Branch", choices.branch)}
          <button
            type="button"
            aria-expanded={expanded || narrowed}
            disabled={narrowed}
            onClick={() => setExpanded(!expanded)}
            className={chipClass(narrowed)}
          >
            <SlidersHorizontal className="size-3" /> Path and dates
          </button>
          {isNarrowed(draft) && (
            <button
              type="button"
              onClick={() => choose({})}
              className="h-7 rounded-md px-2 text-faint text-xs hover:text-ink"
            >
              Clear
            </button>
          )}
          <p
            role="status"
            className="ml-auto text-right text-faint text-xs tabular-nums max-sm:-order-1 max-sm:min-w-20"
          >
            {count}
          </p>
        </div>
        {(expanded || narrowed) && (
          <div
            onFocusCapture={() => setExpanded(true)}
            className="mt-3 grid grid-cols-2 gap-2 sm:grid-cols-[1fr_10rem_10rem] max-sm:*:first:col-span-2"
          >
            <Input label="File or folder" placeholder="src/billing" spellCheck={false} {...typed("path")} />
            <Input label="From" type={dateType(draft.since)} {...typed("since")} />
            <Input label="To" type={dateType(draft.until)} {...typed("until")} />
          </div>
        )}
      </search>
      <MeaningActivity />
      {/* A search that is still to be sent must not overtake a result that was opened. */}
      <div
        aria-busy={busy}
        data-typing={typing || undefined}
        className="group/results"
        onClickCapture={(event) => event.target instanceof Element && event.target.closest("a") && cancel()}
      >
        {children}
      </div>
    </>
  );
}

/** A date field would hide a time, or a mistake, that came in the URL. */
function dateType(value = ""): "date" | "text" {
  return /^(\d{4,6}-\d\d-\d\d)?$/.test(value) ? "date" : "text";
}
