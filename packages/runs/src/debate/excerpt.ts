/** The start of a text, with a mark where it was cut. */
export function excerpt(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

export function oneLine(text: string, most: number): string {
  return excerpt(text.replace(/\s+/g, " ").trim(), most);
}
