// The package's main file loads its parts in a way that bundlers cannot follow.
import { createScanner, type Node, type ParseError, parseTree } from "jsonc-parser/lib/esm/main.js";
import { BOM, BrokenConfig, lineEnd } from "./config-file.ts";

export { getNodeValue, type Node } from "jsonc-parser/lib/esm/main.js";

const endOf = (node: Node): number => node.offset + node.length;

function treeOf(text: string, errors: ParseError[]): Node | undefined {
  try {
    return parseTree(text, errors, { allowEmptyContent: true });
  } catch (error) {
    // The parser calls itself for each bracket.
    throw error instanceof RangeError ? new BrokenConfig("is nested too deeply") : error;
  }
}

/** JSON with comments. Undefined for a file that holds nothing else. */
export function parseJson(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = treeOf(text.startsWith(BOM) ? text.replace(BOM, "   ") : text, errors);
  const [error] = errors;
  if (error)
    throw new BrokenConfig(`is not valid JSON at line ${text.slice(0, error.offset).split("\n").length}`);
  if (root && root.type !== "object") throw new BrokenConfig("does not hold a JSON object");
  return root;
}

/** Of two members with one name the last counts, as for `JSON.parse`. */
export function member(object: Node | undefined, key: string): Node | undefined {
  if (object?.type !== "object") return undefined;
  return object.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

/** Where the white space that ends at `offset` begins. */
function beforeSpace(text: string, offset: number): number {
  let at = offset;
  while (at > 0 && " \t\r\n".includes(text.charAt(at - 1))) at--;
  return at;
}

/**
 * Adds a last member, or without a key a last element. It only inserts: the library's own `modify` reformats the
 * neighbours and moves their comments.
 */
export function append(
  text: string,
  parent: Node,
  key: string | undefined,
  value: unknown,
  indent = "  ",
): string {
  const last = parent.children?.at(-1);
  const close = endOf(parent) - 1;
  const at = beforeSpace(text, close);
  const name = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const head = last ? `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}` : text.slice(0, at);
  const isOneLine = !text.slice(parent.offset, close).includes("\n");
  if (last && isOneLine) return `${head} ${name}${JSON.stringify(value)}${text.slice(at)}`;
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? indent;
  const outer = indentAt(text, parent.offset);
  const newLine = lineEnd(text) + (last ? indentAt(text, last.offset) : outer + unit);
  const added = `\n${name}${JSON.stringify(value, null, unit)}`.replaceAll("\n", newLine);
  return head + added + (isOneLine ? lineEnd(text) + outer + text.slice(close) : text.slice(at));
}

function commaAfter(text: string, node: Node): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return scanner.getTokenOffset();
}

function endsInLineComment(text: string): boolean {
  const scanner = createScanner(text);
  while (scanner.getPosition() < text.length) scanner.scan();
  return text.startsWith("//", scanner.getTokenOffset());
}

/** Whether an object or an array holds this value and nothing else, not even a comment. */
export function holdsOnly(text: string, parent: Node, value: Node): boolean {
  const item = value.parent?.type === "property" ? value.parent : value;
  const around = text.slice(parent.offset + 1, item.offset) + text.slice(endOf(item), endOf(parent) - 1);
  return around.trim() === "";
}

/** Undoes `append`, wherever the value has been moved to since. */
export function detach(text: string, value: Node): string {
  const item = value.parent?.type === "property" ? value.parent : value;
  const siblings = item.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(item) - 1];
  const beforeComma = siblings.at(-1) === item ? previous : item;
  const comma = beforeComma && commaAfter(text, beforeComma);
  const space = beforeSpace(text, item.offset);
  // What follows on this line must not end up in a comment on the line before.
  const followsComment = endsInLineComment(text.slice(0, space));
  const endsLine = /^,?[ \t]*\r?\n/.test(text.slice(endOf(item)));
  const start = followsComment && !endsLine ? item.offset : space;
  if (comma === undefined) return text.slice(0, start) + text.slice(endOf(item));
  if (comma < start) return text.slice(0, comma) + text.slice(comma + 1, start) + text.slice(endOf(item));
  return text.slice(0, start) + text.slice(endOf(item), comma) + text.slice(comma + 1);
}
