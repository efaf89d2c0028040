import type { Redactor } from "@whytrail/redact";
import type { AnalysedFile } from "../extractor.ts";
import { addedRuns } from "../lines.ts";
import { givesReason, type Passage } from "./passage.ts";

const MAX_LINE_CHARS = 400;
/** `it("…")`, `test.skipIf(x)("…")`, `t.Run("…")` and RSpec's `it "…"`. */
const QUOTED_NAME =
  /^\s*(?:(?:it|test|specify)(?:\.\w+(?:\([^()]*\))?)*|t\.(?:test|Run)|Deno\.test)[( ](["'`])((?:\\.|(?!\1)[^\\])+)\1/;
const FUNCTION_NAME = /\b(?:def|fn|func|void|fun|function) [tT]est_?(\w+)/;

/** The names of added tests that tell what the test guards against. A function's name is quoted as words. */
export function testNamePassages(file: AnalysedFile, redactor: Redactor): Passage[] {
  return addedRuns(file).flatMap(({ start, lines }) =>
    lines.flatMap((line, at): Passage[] => {
      if (line.length > MAX_LINE_CHARS || !givesReason(testName(line), "test name")) return [];
      const paragraphs = [redactor.text(testName(redactor.text(line), redactor.text))];
      return [{ file, kind: "test name", line: start + at, paragraphs }];
    }),
  );
}

/** A function's words are redacted before they lose their capitals, since case matters to `redact.deny`. */
function testName(line: string, redact = (words: string): string => words): string {
  const name = FUNCTION_NAME.exec(line)?.[1];
  if (name)
    return redact(name.replace(/_+|(?<=[a-z])(?=[A-Z])/g, " "))
      .toLowerCase()
      .replaceAll("[redacted]", "[REDACTED]");
  return QUOTED_NAME.exec(line)?.[2] ?? "";
}
