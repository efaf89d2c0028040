/**
 * A character's cost, in tenths of a token. Models differ, so this leans high: English runs at about four letters
 * a token, digits and punctuation at fewer, and a Chinese character takes a token or more. The estimate has not
 * been compared with any model's tokenizer.
 */
function weight(character: string): number {
  const code = character.codePointAt(0) ?? 0;
  if (code > 0xffff) return 30;
  if (code >= 0x800) return 13;
  return /[a-z ]/i.test(character) ? 3 : 7;
}

export function estimateTokens(text: string): number {
  let tenths = 0;
  for (const character of text) tenths += weight(character);
  return Math.ceil(tenths / 10);
}

/** The text in pieces of at most this many tokens, cut after a space where there is one near. */
export function* splitByTokens(text: string, tokens: number): Generator<string> {
  for (let start = 0, end = 0; start < text.length; start = end) {
    for (let tenths = 0; end < text.length; ) {
      const character = String.fromCodePoint(text.codePointAt(end) ?? 0);
      tenths += weight(character);
      if (tenths > tokens * 10 && end > start) break;
      end += character.length;
    }
    const afterSpace = text.slice(start, end).lastIndexOf(" ") + 1;
    if (end < text.length && afterSpace > (end - start) * 0.8) end = start + afterSpace;
    yield text.slice(start, end);
  }
}
