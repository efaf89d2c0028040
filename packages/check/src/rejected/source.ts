import { type SourceLanguage, scanCommentsAndStrings } from "@whytrail/extract";

/** A file's text three times over. Every character keeps its place. */
export interface Source {
  language: SourceLanguage;
  text: string;
  /** With blanks for comments. */
  uncommented: string;
  /** With blanks for strings too. */
  code: string;
}

const blank = (text: string): string => text.replace(/[^\n]+/g, (line) => " ".repeat(line.length));
/** The scanner of scripts reports neither plain strings nor the text between tags. */
const SCRIPT_TEXT = /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|(?<=[^=]>)[^<>{}=;]+(?=<\/)/g;

export function readSource(text: string, language: SourceLanguage): Source {
  let [uncommented, code, at] = ["", "", 0];
  for (const { kind, start, end } of scanCommentsAndStrings(text, language)) {
    const [between, span] = [text.slice(at, start), text.slice(start, end)];
    uncommented += between + (kind === "string" ? span : blank(span));
    code += between + blank(span);
    at = end;
  }
  code += text.slice(at);
  const isScript = language === "js" || language === "markup";
  return {
    language,
    text,
    uncommented: uncommented + text.slice(at),
    code: isScript ? code.replace(SCRIPT_TEXT, blank) : code,
  };
}
