/** A line this long was broken for the width of a terminal. A shorter one ends where its writer meant it to. */
const WRAPPED = { least: 50, most: 100 };

const FENCE = /^\s*(?:```|~~~)/;
const ITEM = /^ {0,3}(?:[-*+•]|\d{1,3}[.)]) /;
/** An item, a quote, a heading, a row of a table, a command, a footnote, a trailer or a labelled line. */
const OWN_LINE = /^\s*(?:[-*+•>#|$]|\d{1,3}[.)] |\[\w{1,9}\]|[A-Z][\w-]{1,40}(?: \w{1,20})?: )/;
const INDENTED = /^(?: {2}|\t)/;

/** Joins the lines of each paragraph and list item, so that they wrap to the window. Code and trailers stay. */
export function unwrap(text: string): string {
  let [inFence, inItem, flows] = [false, false, false];
  const parts = text.split(/\r?\n/).map((line) => {
    const isFence = FENCE.test(line);
    const isCode = inFence || isFence;
    if (isFence) inFence = !inFence;
    const goesOn =
      flows && !isCode && line.trim() !== "" && !OWN_LINE.test(line) && (inItem || !INDENTED.test(line));
    if (!goesOn) inItem = ITEM.test(line);
    const isProse = !isCode && (goesOn || inItem || !INDENTED.test(line));
    flows = isProse && line.length >= WRAPPED.least && line.length <= WRAPPED.most;
    return goesOn ? ` ${line.trim()}` : `\n${line.trimEnd()}`;
  });
  return parts.join("").slice(1);
}
