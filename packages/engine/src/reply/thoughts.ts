/** Local models print their reasoning first, with drafts of the answer in it. If it never ends, there is no answer. */
export function withoutThoughts(text: string): string {
  const tag = /^\s*<(think|thinking|thought)>/.exec(text)?.[1];
  if (!tag) return text;
  const end = text.indexOf(`</${tag}>`);
  return end < 0 ? "" : text.slice(end + tag.length + 3);
}
