const MAX_SLUG = 40;

/** Where a sentence may be cut and still read whole: at punctuation, or else before a word that starts a clause. */
const CLAUSE_ENDS = [
  /[,;.!?]\s|\s[(—–]|[，；。]/g,
  /\s(?:that|which|who|so|when|where|if|unless|because|while|by|with|without|for|and)\s/gi,
];

/** The goal's first line, or as many of its clauses as fit in `most`. It is longer if not even one does. */
export function goalHeadline(goal: string, most: number): string {
  const line = (goal.trim().split(/[\r\n]/, 1)[0] ?? "").replace(/\s+/g, " ").trim().replace(/\.$/, "");
  if (line.length <= most) return line;
  const starts = CLAUSE_ENDS.map((end) =>
    [...line.slice(0, 2 * most).matchAll(end)]
      .map(({ index }) => line.slice(0, index))
      // One word, such as "First,", says too little.
      .findLast((start) => start.length <= most && /\S \S|\p{Lo}{4}/u.test(start)),
  );
  return starts.find(Boolean) ?? line;
}

/** Letters of any script, since a goal in Chinese should still be told from the next. */
export function slugOf(goal: string): string {
  const plain = goalHeadline(goal, MAX_SLUG)
    .replaceAll("[REDACTED]", " ")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/(?<=[a-z])\p{M}+/gu, "")
    .normalize();
  const words = plain.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  const letters = [...words.join("-")];
  const cut = letters.slice(0, MAX_SLUG).join("");
  const isMidWord = letters.length > MAX_SLUG && letters[MAX_SLUG] !== "-";
  return (isMidWord ? cut.replace(/-[a-z\d]*$/, "") : cut) || "workflow";
}

/** By the user's calendar. */
export function dayOf(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function unusedId(wanted: string, taken: ReadonlySet<string>): string {
  let id = wanted;
  for (let count = 2; taken.has(id); count++) id = `${wanted}-${count}`;
  return id;
}
