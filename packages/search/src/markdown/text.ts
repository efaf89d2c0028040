import { printable } from "@whytrail/system";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const CODE = /(?<!`)`([^`]{1,200})`(?!`)/;
// A bare URL can swallow a backtick or a backslash, so code is kept only when it would be harmless as text too.
const HARMFUL = /[<@&\\]|\]\(|!\[/;

/** Someone's words as one line of Markdown, in which no HTML, link syntax, image or @-mention takes effect. */
export function markdownText(text: string): string {
  return printable(text)
    .replace(/\s+/g, " ")
    .trim()
    .split(CODE)
    .map((part, at) => (at % 2 === 1 && !HARMFUL.test(part) ? `\`${part}\`` : escaped(part)))
    .join("");
}

function escaped(text: string): string {
  return (
    text
      .replace(/[\\`*[\]|~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|#$/gu, "\\$&")
      .replace(/[&<>]/g, (character) => ENTITIES[character] as string)
      // Mentions are found after escapes are undone. A zero-width space is what stops one.
      .replace(/@(?!\s)/g, "@&#8203;")
  );
}
