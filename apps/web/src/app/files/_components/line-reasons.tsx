import { Quote, Signpost } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Link } from "@/components/ui/link.tsx";
import { Text } from "@/components/ui/text.tsx";
import type { LineAnswer } from "@/lib/files/explain-line.ts";
import { entryHref } from "@/lib/routes.ts";

interface Props {
  path: string;
  line: number;
  /** The ids of the entries whose reasons the children already give. */
  shown: string[];
  children: ReactNode;
}

const ITEM = "relative flex gap-2.5 px-3.5 py-3 [&>svg]:mt-[3px] [&>svg]:size-4";

/** The line's own entries at once, and then what only `why` finds: its comments, and the reasons for its earlier forms. */
export function LineReasons({ path, line, shown, children }: Props) {
  const answer = useLineAnswer(path, line);
  const found = answer === "failed" ? undefined : answer;
  const others = found?.reasons.filter(({ id }) => !shown.includes(id));
  return (
    <section aria-label={`Why line ${line}`} className="p-2 font-sans text-sm sm:p-3">
      <ul className="divide-y rounded-lg border bg-raised shadow-xs empty:hidden">
        {children}
        {found?.comments.map(({ kind, start, text, gives_reason }) => (
          <li key={start} className={ITEM}>
            <Quote className={gives_reason ? "text-accent" : "text-faint"} />
            <div className="min-w-0">
              <blockquote className="whitespace-pre-line text-soft">
                <Text>{text}</Text>
              </blockquote>
              <p className="mt-1 text-faint text-xs">
                {kind === "docstring" ? "Docstring" : "Comment"} at line {start}
              </p>
            </div>
          </li>
        ))}
        {others?.map(({ id, title, reason, about }) => (
          <li key={id} className={ITEM}>
            <Signpost className="text-accent" />
            <div className="min-w-0">
              <Link
                href={entryHref(id)}
                data-row
                className="font-medium text-base after:absolute after:inset-0 hover:underline"
              >
                <Text>{title}</Text>
              </Link>
              <p className="line-clamp-3 text-soft">
                <Text>{reason}</Text>
              </p>
              <p className="mt-1 text-faint text-xs">{about}</p>
            </div>
          </li>
        ))}
      </ul>
      <p role="status" className="mt-2 text-soft text-xs empty:hidden">
        {!answer && "Following this line back…"}
        {answer === "failed" && "This line could not be followed further back."}
        {found &&
          !found.explained &&
          shown.length === 0 &&
          (found.complete
            ? "No reason was recorded for this line."
            : "No reason so far. Older commits are still being read.")}
      </p>
    </section>
  );
}

function useLineAnswer(path: string, line: number) {
  const [answer, setAnswer] = useState<LineAnswer | "failed">();
  useEffect(() => {
    const stale = new AbortController();
    const load = async () => {
      const response = await fetch(`/api/line?${new URLSearchParams({ path, line: String(line) })}`, stale);
      setAnswer(response.ok ? await response.json() : "failed");
    };
    load().catch(() => stale.signal.aborted || setAnswer("failed"));
    return () => stale.abort();
  }, [path, line]);
  return answer;
}
