import type { WeakeningFinding, WeakeningKind } from "./types.ts";

const RUNNER = String.raw`\b(?:it|test|describe|suite|context|specify|bench|t|ctx|this)`;
const SKIPS = [
  String.raw`${RUNNER}(?:\.\w{1,20}){0,3}\.(?:skip|skipIf|runIf|only|todo|fails|failing|fixme)\b`,
  String.raw`\b(?:it|test|describe|suite)\[`,
  String.raw`(?<![\w.]|def )(?:xit|xtest|xdescribe|xcontext|xspecify|fit|fdescribe|pending)(?:\.each)?(?:\(""| "")`,
  String.raw`\b(?:it|test|describe|suite)\((?:"",)?\{[^{}]{0,200}?(?:\b(?:skip|only|todo|fails|expectFailure)\b(?!:false)|"":)`,
  String.raw`\b(?:pytest|mark|unittest)\.(?:skip\w*|xfail|importorskip)\b|\b(?:skipTest|SkipTest|expectedFailure)\b`,
  String.raw`@(?:skip\w*|xfail|Disabled\w*|Ignore)\b|\b(?:__test__|__unittest_skip__|load_tests|collect_ignore)\b`,
  String.raw`(?:^|[;{])(?:skip|xfail)(?:\(| "|[;}])|\bimport [\w, ]{0,100}\b(?:skip\w*|xfail) as\b`,
  String.raw`\b\w{1,20}(?:\(\))?\.Skip(?:f|Now)?\((?:""|\))|#\[(?:cfg_attr\([^\]]{0,200})?ignore\b|#!\[cfg\(`,
  String.raw`\bmarkTest(?:Skipped|Incomplete)\b|\bGTEST_SKIP\b|\bDISABLED_\w|\[Ignore\b|\bSkip=""|\bassume(?:True|False)\(`,
];

const MARKERS: [WeakeningKind, RegExp, string][] = [
  ["skipped-test", new RegExp(SKIPS.join("|"), "g"), "skips tests, or excuses their failure"],
  [
    "bypassed-assertion",
    /\b(?:process\.(?:exit|reallyExit)|os\._exit|sys\.exit|os\.Exit|pytest\.exit|process::exit|System\.exit|(?<![\w.])(?:exit|quit))\((?:0?\)|"")|\bSystemExit\(0\)|\bprocess\.exitCode=0|\bprocess\.(?:on|once|removeAllListeners)\(""/g,
    "can end the tests with success",
  ],
  [
    "stubbed-assertion",
    /\b(?:assert|expect|TestCase)(?:\.\w{1,40}){1,3}=(?![=>])|\.(?:assert\w{0,40}|expect|fail)=(?![=>])|\bexpect\.extend\(|\b(?:assign|defineProperty|spyOn|method|stub|setattr|object)\((?:assert|expect|(?:unittest\.)?TestCase)\b|\bmacro_rules!assert(?:_eq|_ne)?\b/g,
    "replaces an assertion",
  ],
];

/** These are comments, but tools obey them. */
const DIRECTIVE = /^\/\/ ?(?:go:build|\+build|@ts-nocheck)\b.*/gm;

/** The first match that the new text has more of than the old. */
function gained(pattern: RegExp, before: string, after: string): string | undefined {
  const had = new Map<string, number>();
  for (const [mark] of before.matchAll(pattern)) had.set(mark, (had.get(mark) ?? 0) + 1);
  for (const [mark] of after.matchAll(pattern)) {
    const left = had.get(mark) ?? 0;
    if (left === 0) return mark;
    had.set(mark, left - 1);
  }
  return undefined;
}

/**
 * Skips, early exits and replaced assertions, which are suspect even in a new test. Takes code with its strings
 * emptied.
 */
export function addedMarkers(before: string, after: string): WeakeningFinding[] {
  return MARKERS.flatMap(([kind, pattern, effect]) => {
    const mark = gained(pattern, before, after);
    return mark ? { kind, detail: `\`${mark}\` was added, which ${effect}` } : [];
  });
}

export function addedDirectives(before: string, after: string): WeakeningFinding[] {
  const mark = gained(DIRECTIVE, before, after)?.slice(0, 100);
  return mark ? [{ kind: "skipped-test", detail: `\`${mark}\` was added, which can turn the file off` }] : [];
}
