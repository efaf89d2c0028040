/** Someone's words, which then cannot pass for a heading or an item of ours, or hide what follows. */
export const markdownLine = (text: string): string =>
  text.replace(/\s+/g, " ").trim().replaceAll("<!--", "<\\!--");

export const blockQuote = (text: string): string => text.trim().replace(/^/gm, "> ").replace(/^> $/gm, ">");

export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}

export const section = (title: string, body: string): string => (body ? `## ${title}\n\n${body}` : "");
export const page = (...parts: string[]): string => `${parts.filter(Boolean).join("\n\n")}\n`;
export const bullets = (lines: readonly string[]): string =>
  lines.map((line) => `- ${markdownLine(line)}`).join("\n");
