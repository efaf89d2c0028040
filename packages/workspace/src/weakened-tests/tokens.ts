import { type SourceLanguage, scanCommentsAndStrings } from "@whytrail/extract";

export interface Token {
  text: string;
  isString: boolean;
  /** Only on the first token of a line. */
  indent?: number;
}

// A scan of JavaScript reports only the strings that span lines.
const LITERAL = String.raw`"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|(?<=[(,=:[!&|?] ?)/(?:\\.|\[(?:\\.|[^\]\\\n]){0,80}\]|[^/[\\\n]){1,300}/`;
const CODE = String.raw`\\\n|\n[ \t]*|[\p{L}\p{N}_$]+|=>|->|:=|::|&&|\|\||\+\+|--|[-+*/%|&^<>!=]==?|\S`;
const PLAIN = new RegExp(CODE, "gu");
const SCRIPT = new RegExp(`(${LITERAL}|\`[^\`\\n]*\`?)|${CODE}`, "gu");

/** The code without its comments and spacing, and with one kind of quote. */
export function tokenise(text: string, language: SourceLanguage): Token[] {
  const tokens: Token[] = [];
  let indent: number | undefined = 0;
  const add = (word: string, isString: boolean): void => {
    const plain = isString && /^'[^"$\\]*'$/.test(word) ? `"${word.slice(1, -1)}"` : word;
    tokens.push({ text: plain, isString, ...(indent !== undefined && { indent }) });
    indent = undefined;
  };
  const addCode = (code: string): void => {
    for (const [word, literal] of code.matchAll(language === "js" ? SCRIPT : PLAIN)) {
      if (word[0] === "\n") indent = word.length - 1;
      else if (word !== "\\\n") add(word, literal !== undefined);
    }
  };
  let at = 0;
  for (const { kind, start, end } of scanCommentsAndStrings(text, language)) {
    addCode(text.slice(at, start));
    if (kind === "string") add(text.slice(start, end), true);
    at = end;
  }
  addCode(text.slice(at));
  return tokens;
}

/** Tokens as one line, with a space only between two words. */
export function joinWords(words: string[]): string {
  const isWord = (character = ""): boolean => /[\w$"]/.test(character);
  return words
    .map((word, at) => (isWord(word[0]) && isWord(words[at - 1]?.at(-1)) ? ` ${word}` : word))
    .join("");
}
