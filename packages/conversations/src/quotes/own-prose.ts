import { sentences } from "@whytrail/extract";
import { hasLongQuotation, retellsPerson } from "./excerpt.ts";
import { readSections } from "./sections.ts";

/** A message without what the agent pasted or retold, since that may be the person's prompt or a tool's output. */
export function ownProse(markdown: string): string {
  const own = (text: string): string =>
    sentences(text)
      .filter((sentence) => !retellsPerson(sentence) && !hasLongQuotation(sentence))
      .join(" ");
  const paragraphs: string[] = [];
  for (const { name, blocks } of readSections(markdown, () => false)) {
    // "You asked for:" and the like lead into the person's words.
    let isRetelling = retellsPerson(name);
    if (own(name)) paragraphs.push(`# ${name}`);
    for (const { kind, text } of blocks) {
      if (kind === "pasted") continue;
      const kept = isRetelling && (kind === "item" || retellsPerson(name)) ? "" : own(text);
      if (kind === "paragraph")
        isRetelling = retellsPerson(name) || (retellsPerson(text) && /[:：]$/.test(text));
      if (kept) paragraphs.push(kind === "item" ? `- ${kept}` : kept);
    }
  }
  return paragraphs.join("\n\n");
}
