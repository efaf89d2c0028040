import type { SourceLanguage } from "@whytrail/extract";
import { compareBlocks } from "./compare.ts";
import { addedDirectives, addedMarkers } from "./markers.ts";
import { type CodeItem, outlineCode } from "./outline.ts";
import type { WeakeningFinding } from "./types.ts";

const INLINE_TEST =
  /^(?:#\[[^\]]{0,200}\]){0,8}#\[(?:cfg\([^\]]{0,100}\btest\b|(?:\w+::)?(?:rs)?test\b)|^if\(import\.meta\.vitest\)/;

function compareTests(before: CodeItem[], after: CodeItem[]): WeakeningFinding[] {
  const codeOf = (items: CodeItem[]): string => items.map(({ code }) => code).join(";");
  return [...addedMarkers(codeOf(before), codeOf(after)), ...compareBlocks(before, after)];
}

export function weakenedTestCode(
  before: string,
  after: string,
  language: SourceLanguage,
): WeakeningFinding[] {
  const findings = compareTests(outlineCode(before, language), outlineCode(after, language));
  return before === "" ? findings : [...addedDirectives(before, after), ...findings];
}

function inlineTests(items: CodeItem[]): CodeItem[] {
  return items.flatMap((item) => {
    if (INLINE_TEST.test(item.code)) return item;
    return /\bmod \w+\{\}$/.test(item.head) ? inlineTests(item.groups.at(-1)?.items ?? []) : [];
  });
}

/** Rust, and Vitest if asked, keep tests in the file that they test. */
export function weakenedInlineTests(
  before: string,
  after: string,
  language: SourceLanguage,
): WeakeningFinding[] {
  const mayHoldTests = language === "rust" || (language === "js" && before.includes("import.meta.vitest"));
  if (!mayHoldTests) return [];
  const old = outlineCode(before, language);
  const now = outlineCode(after, language);
  const shadows = (items: CodeItem[]): string =>
    items.flatMap(({ code }) => (code.startsWith("macro_rules!") ? code : [])).join(";");
  return [...compareTests(inlineTests(old), inlineTests(now)), ...addedMarkers(shadows(old), shadows(now))];
}
