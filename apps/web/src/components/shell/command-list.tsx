import { Command } from "cmdk";
import { GitCommitHorizontal, Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useState } from "react";
import type { Suggestion, Suggestions } from "@/app/api/suggestions/route.ts";
import { cn } from "@/lib/cn.ts";
import { decisionsHref } from "@/lib/routes.ts";
import { Kbd } from "../ui/kbd.tsx";
import { Marked, Text } from "../ui/text.tsx";
import { PAGES, STARTS } from "./pages.ts";
import { useFinishedTyping } from "./use-finished-typing.ts";

const GROUP =
  "**:[[cmdk-group-heading]]:px-2.5 **:[[cmdk-group-heading]]:py-1.5 **:[[cmdk-group-heading]]:text-faint **:[[cmdk-group-heading]]:text-xs";
const ITEM =
  "flex min-h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 data-[selected=true]:bg-selected [&>svg]:size-4 [&>svg]:text-faint";

export function CommandList({ onDone }: { onDone: () => void }) {
  const router = useRouter();
  const [text, setText] = useState("");
  const [chosen, setChosen] = useState("");
  const query = text.trim();
  const found = useSuggestions(query);
  const { finished } = useFinishedTyping(query);
  const pages = [...PAGES, ...(query.length > 2 ? STARTS : [])].filter(({ label }) =>
    ` ${label.toLowerCase()}`.includes(` ${query.toLowerCase()}`),
  );
  const everything = decisionsHref({ q: query });

  // Until the user moves, the first item is the choice, also after results arrive. That is never a weak match.
  const choices = [...pages, ...found.strong]
    .map(({ href }) => href)
    .concat(
      everything,
      found.weak.map(({ href }) => href),
    );
  const item = (href: string) => ({
    value: href,
    className: ITEM,
    onSelect: () => {
      router.push(href);
      onDone();
    },
  });
  useEffect(() => setChosen(""), [found]);
  const group = (heading: string, suggestions: Suggestion[]) =>
    suggestions.length > 0 && (
      <Command.Group heading={heading} className={GROUP}>
        {suggestions.map(({ href, title, about, sentence }) => (
          <Command.Item key={href} {...item(href)}>
            <GitCommitHorizontal />
            <span
              className={cn(
                "min-w-0 flex-1 items-center gap-2.5 sm:flex",
                sentence ? "py-2" : "max-sm:py-1.5",
              )}
            >
              <span className="block min-w-0">
                {sentence && (
                  <span className="line-clamp-3">
                    <Text>{sentence}</Text>
                  </span>
                )}
                <span className={cn("block truncate", sentence && "text-faint text-xs")}>
                  <Marked segments={title} />
                </span>
              </span>
              <span className="ml-auto block shrink-0 text-faint text-xs">{about}</span>
            </span>
          </Command.Item>
        ))}
      </Command.Group>
    );
  const best = found.strong.filter(({ sentence }) => sentence);

  return (
    <Command
      label="Search entries and pages"
      shouldFilter={false}
      vimBindings={false}
      loop
      value={choices.includes(chosen) ? chosen : choices[0]}
      onValueChange={setChosen}
    >
      <Command.Input
        value={text}
        onValueChange={setText}
        placeholder="Search entries and pages, or ask why…"
        className="h-12 w-full border-b px-4 text-[16px] outline-none md:text-base"
      />
      <div role="status" className="*:px-4 *:pt-3">
        {finished && found.noAnswer && pages.length === 0 && <p className="font-medium">{found.noAnswer}</p>}
        {found.warning && (
          <p className="text-warn text-xs">
            <Text>{found.warning}</Text>
          </p>
        )}
      </div>
      <Command.List className="max-h-[min(28rem,60vh)] overflow-y-auto p-1.5">
        {pages.length > 0 && (
          <Command.Group heading="Pages" className={GROUP}>
            {pages.map(({ href, label, icon: Icon, ...page }) => (
              <Command.Item key={href} {...item(href)}>
                <Icon /> {label}
                {"key" in page && (
                  <span className="ml-auto flex gap-1">
                    <Kbd>G</Kbd>
                    <Kbd>{String(page.key).toUpperCase()}</Kbd>
                  </span>
                )}
              </Command.Item>
            ))}
          </Command.Group>
        )}
        {group("Best match", best)}
        {group(query ? "Entries" : "Recent", found.strong.slice(best.length))}
        {query && (
          <Command.Item {...item(everything)}>
            <Search /> <span className="truncate">All results for “{query}”</span>
          </Command.Item>
        )}
        {group("Weak matches, which may be about something else", found.weak)}
      </Command.List>
    </Command>
  );
}

const NONE: Suggestions = { strong: [], weak: [] };

/** Only ever the suggestions for `query`, so that Enter cannot open a result of what was typed before. */
function useSuggestions(query: string): Suggestions {
  const [answer, setAnswer] = useState({ query, suggestions: NONE });
  useEffect(() => {
    const stale = new AbortController();
    const load = async () => {
      const response = await fetch(`/api/suggestions?${new URLSearchParams({ q: query })}`, stale);
      setAnswer({ query, suggestions: response.ok ? await response.json() : NONE });
    };
    // Without suggestions "All results" remains, and that page says what is wrong.
    const timer = setTimeout(() => load().catch(() => undefined), query ? 60 : 0);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [query]);
  return answer.query === query ? answer.suggestions : NONE;
}
