// Counting and cutting text for people to read. Redact before you cut: half a secret is not recognised.

/** With thousands separators. `toLocaleString` would load ICU's data, which takes longer than a search. */
export function formatCount(amount: number): string {
  return String(amount).replace(/\B(?=(?:\d{3})+$)/g, ",");
}

export function counted(amount: number, one: string, many = `${one}s`): string {
  return `${formatCount(amount)} ${amount === 1 ? one : many}`;
}

export const megabytes = (bytes: number): string =>
  `${(Math.max(bytes, bytes && 1e5) / 1e6).toFixed(bytes < 9.95e6 ? 1 : 0)} MB`;

/** The first ten, and how many more there are. */
export function listFirstTen(names: readonly string[]): string {
  return `${names.slice(0, 10).join(", ")}${names.length > 10 ? ` and ${names.length - 10} more` : ""}`;
}

const safePrefix = (text: string, length: number): string =>
  text.slice(0, length).replace(/[\ud800-\udbff]$/, "");

/** The start of a text, with a mark where it was cut. */
export function excerpt(text: string, most: number): string {
  return text.length > most ? `${safePrefix(text, most)}…` : text;
}

export function oneLine(text: string, most: number): string {
  return excerpt(text.replace(/\s+/g, " ").trim(), most);
}

/** Like `excerpt`, but an emoji counts as one. */
export function firstLetters(text: string, most: number): string {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most).join("")}…` : text;
}

/** At most `most` long with its mark. It ends with a whole word if that keeps more than `share` of the room. */
export function shorten(text: string, most: number, share = 0.5): string {
  if (text.length <= most) return text;
  const start = safePrefix(text, most - 1);
  const space = start.lastIndexOf(" ");
  return `${space > most * share ? start.slice(0, space) : start}…`;
}

/** For comparing texts whatever their case, spacing and punctuation. */
export const lettersAndDigits = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
