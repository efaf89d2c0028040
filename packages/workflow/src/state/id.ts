const MAX_SLUG = 40;

/** Letters of any script, since a goal in Chinese should still be told from the next. */
export function slugOf(goal: string): string {
  const plain = goal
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
