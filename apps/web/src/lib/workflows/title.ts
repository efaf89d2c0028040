const LENGTH = 160;

/** A goal can be pages long. */
export function titleOf(goal: string): string {
  const letters = [...(goal.split(/[\r\n]/, 1)[0] ?? "")];
  return letters.length > LENGTH ? `${letters.slice(0, LENGTH).join("")}…` : letters.join("");
}
