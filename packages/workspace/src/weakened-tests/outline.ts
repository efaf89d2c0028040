import type { SourceLanguage } from "@whytrail/extract";
import { joinWords, type Token, tokenise } from "./tokens.ts";

/** A statement, an argument or an element of a list. */
export interface CodeItem {
  /** All of it, in a form that formatting does not change. */
  text: string;
  /** The same with every string emptied, so that no string passes for code. */
  code: string;
  /** Its own tokens, with its brackets and strings empty. */
  head: string;
  /** The strings that the head leaves out. */
  strings: string;
  groups: CodeGroup[];
}

export interface CodeGroup {
  open: string;
  /** Holds statements, as opposed to arguments or data. */
  isBlock: boolean;
  /** The body of a function, which a `return` leaves and nothing more. */
  isFunction: boolean;
  items: CodeItem[];
}

const CLOSERS = new Map(Object.entries({ "(": ")", "[": "]", "{": "}" }));
/** Deeper brackets are read as plain tokens, which keeps the work linear. */
const MAX_DEPTH = 40;
const UNFINISHED = /^(?:[-+*/%=.?|&^!]|[-+*/%|&^<>!=]==?|=>|:=|&&|\|\||else|do)$/;
const CONTINUES = /^(?:[.?:{|+]|&&|\|\||else|catch|finally)$/;
const BEFORE_DATA = /^(?:[=:,?]|:=|return|in|of|const|let|var|import|::|default|&&|\|\|)$/;
const FUNCTION_WORDS = new Set(["=>", "function", "func", "fn", "def", "fun", "|", "||"]);
const BLOCK_WORDS = new Set(
  "if else for while switch select try match loop mod impl unsafe go defer".split(" "),
);

/** A file as a tree of statements. Code that does not parse still gives a tree. */
export function outlineCode(text: string, language: SourceLanguage): CodeItem[] {
  const tokens = tokenise(text, language);
  const byIndent = language === "python" || language === "ruby";
  let at = 0;

  function readItems(depth: number, isBlock: boolean, close?: string, least = 0): CodeItem[] {
    const items: CodeItem[] = [];
    for (let token = tokens[at]; token && token.text !== close; token = tokens[at]) {
      if (byIndent && !close && (token.indent ?? least) < least) break;
      if (token.text === ";" || token.text === ",") at++;
      else items.push(readItem(depth, isBlock, close, token.indent ?? Number.POSITIVE_INFINITY));
    }
    return items;
  }

  function readItem(depth: number, inBlock: boolean, close: string | undefined, indent: number): CodeItem {
    const own: string[] = [];
    const words: string[] = [];
    const code: string[] = [];
    const groups: CodeGroup[] = [];
    let strings = "";
    let lineStart = 0;
    let isFunction = false;
    let isControl = false;
    const addGroup = (open: string, end: string, isBlock: boolean, items: CodeItem[]): void => {
      const joint = isBlock ? ";" : ",";
      groups.push({ open, isBlock, isFunction: isBlock && isFunction, items });
      own.push(open + end);
      words.push(open + items.map((item) => item.text).join(joint) + end);
      code.push(open + items.map((item) => item.code).join(joint) + end);
    };
    const goesOn = (next: Token): boolean => {
      const first = own[lineStart] ?? "";
      if (first === "@" || first === "#") return true;
      if (byIndent || language === "shell") return false;
      const isBareCondition =
        /^(?:if|while|for)$/.test(first) && own.length === lineStart + 2 && own.at(-1) === "()";
      return isBareCondition || UNFINISHED.test(own.at(-1) ?? "") || CONTINUES.test(next.text);
    };
    for (let token = tokens[at]; token && token.text !== close; token = tokens[at]) {
      const inHeader = language === "go" && isControl && own.at(-1) !== "{}";
      if ((token.text === ";" && !inHeader) || (token.text === "," && !inBlock)) break;
      if (inBlock && own.length > 0 && token.indent !== undefined) {
        if (byIndent && token.indent > indent && depth < MAX_DEPTH) {
          addGroup("{", "}", true, readItems(depth + 1, true, undefined, indent + 1));
          break;
        }
        if (!goesOn(token)) break;
        lineStart = own.length;
      }
      at++;
      const end = CLOSERS.get(token.text);
      if (end && depth < MAX_DEPTH) {
        const last = own.at(-1);
        const opensCode =
          language === "go" || language === "rust" ? isFunction || isControl || last === "()" : true;
        const isTable = language === "go" && /^(?:struct|\{\})$/.test(last ?? "");
        const isData = last === undefined ? !inBlock : BEFORE_DATA.test(last) || isTable;
        const isBlock = end === "}" && !byIndent && opensCode && !isData;
        if (isBlock && !isControl) isFunction ||= own.includes("()", -8);
        addGroup(token.text, end, isBlock, readItems(depth + 1, isBlock, end));
        at++;
      } else {
        isControl ||= BLOCK_WORDS.has(token.text);
        isFunction ||= FUNCTION_WORDS.has(token.text) && !(isControl && token.text[0] === "|");
        own.push(token.isString ? '""' : token.text);
        if (token.isString) strings += token.text;
        words.push(token.text);
        code.push(token.isString ? '""' : token.text);
      }
    }
    return { text: joinWords(words), code: joinWords(code), head: joinWords(own), strings, groups };
  }

  return readItems(0, true);
}

export function quote({ text }: CodeItem): string {
  return `\`${(text.length > 100 ? `${text.slice(0, 100)}…` : text).replace(/\s+/g, " ")}\``;
}

export const wordsInCode = (code: string): string[] => code.match(/[A-Za-z_$][\w$]*/g) ?? [];
