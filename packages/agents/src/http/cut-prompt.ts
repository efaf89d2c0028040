/** No server has so small a context, so a lower count is a placeholder and tells nothing. */
const SMALLEST_CONTEXT = 256;
/** Tokenizers split text about like this before they merge letters, so each piece takes a token or more. */
const PIECE = /[^\n\p{L}\p{N}]?\p{L}[\p{L}\p{M}]*|\p{N}{1,3}|[^\s\p{L}\p{N}]+/gu;
/** Chinese and Japanese have no spaces, and about two characters to a word. */
const UNSPACED_WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}/gu;
const MARGIN = 0.75;
/** Some gateways report no count but a guess, of four characters to a token. */
const MOST_CHARACTERS_A_TOKEN = 5;

/** Fewer tokens than any server would count for a text. Long words, rules and indentation add little to it. */
export function fewestTokens(text: string): number {
  const pieces = text.replace(UNSPACED_WORD, " w").match(PIECE)?.length ?? 0;
  return Math.floor(Math.min(pieces * MARGIN, text.length / MOST_CHARACTERS_A_TOKEN));
}

/**
 * Ollama drops what does not fit its context, answers as usual, and counts only what it kept. The estimate is low, so
 * a cut of under about half goes unnoticed, and more of a Chinese prompt. So does any cut by a server that reports no
 * usage.
 */
export function wasCut(text: string, input = 0, cached = 0): boolean {
  // `input` normally includes the cached tokens. If it is the smaller, this server counts them apart.
  const read = cached > input ? input + cached : input;
  return read >= SMALLEST_CONTEXT && read < fewestTokens(text);
}
