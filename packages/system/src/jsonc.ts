// package.json gives Node the main file of jsonc-parser, and bundlers its parser alone. They cannot follow the main
// file, and the ES module beside it builds the formatter's tables, which would add 2 ms to every hook.
import { getNodeValue, type ParseError, parseTree } from "#jsonc-parser";
import { fail, ok, type Result } from "./result.ts";

/**
 * JSON, with the comments and trailing commas that people type. A text with nothing else has the value undefined.
 * A failure never quotes the text, which may hold secrets, and has no line when the nesting is at fault.
 */
export function parseJsonc(text: string): Result<unknown, { line?: number }> {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text.trimEnd(), errors, { allowTrailingComma: true, allowEmptyContent: true });
    // The library's `parse` would take a key `__proto__` for the prototype. The clone gives objects their usual one.
    if (!errors[0]) return ok(tree && structuredClone(getNodeValue(tree)));
    const line = text.slice(0, errors[0].offset).split(/\r\n?|\n/).length;
    return { ...fail(`line ${line} is not valid JSON`), line };
  } catch (error) {
    // The parser calls itself for each bracket.
    if (error instanceof RangeError) return fail("it is nested too deeply");
    throw error;
  }
}
