import type { Segment } from "@whytrail/search";
import { Fragment, type ReactNode } from "react";
import { cn } from "@/lib/cn.ts";

const CODE = "rounded bg-ink/5 box-decoration-clone px-1 py-px text-[0.9em]";
/** Code this short fits any line, and is not broken at a hyphen. */
const UNBROKEN = 20;

export type Highlighter = (text: string) => Segment[];

export function Marked({ segments }: { segments: Segment[] }) {
  return segments.map(({ text, match }, at) => (
    <Fragment key={at}>{match ? <mark>{text}</mark> : text}</Fragment>
  ));
}

/** Someone's words, always as text. Only `backticks`, also doubled as in reStructuredText, and search matches are styled. */
export function Text({ children, mark }: { children: string; mark?: Highlighter | undefined }) {
  const marked = (text: string): ReactNode => (mark ? <Marked segments={mark(text)} /> : text);
  return children
    .split(/(?<!`)``?([^`\n]{1,200})``?(?!`)/)
    .map((part, at) => (
      <Fragment key={at}>
        {at % 2 === 1 ? (
          <code className={cn(CODE, part.length <= UNBROKEN && "whitespace-nowrap")}>{marked(part)}</code>
        ) : (
          marked(part)
        )}
      </Fragment>
    ));
}
