import fc from "fast-check";

/** Stands for a count in a repeated piece, so that no two repeats are the same. */
const COUNT = "\uE000";

/** What makes a careless parser go back over its input: openers, spaces, marks, and lines that never end. */
const MARKS = [
  ...` \t\n\r\u2028\u3000\`*_~#-=+.,:;!?|/\\"'([{<>)]}$%@&aA1é中。“\u0301\0\ud800😀`,
  ...[
    "\r\n",
    " \n",
    "\n\n",
    "a ",
    "a\n",
    "a.",
    "a/",
    "a-",
    "a_",
    "aA",
    "a,",
    "a:",
    "1.",
    ". ",
    "- ",
    "> ",
    "* ",
  ],
  ...["**a", "`a ", "```\n", "<!--", "/*", "${", "{{", "[a](", '{"a":', '\\"', "\x1b[", `a${COUNT} `],
];
const ODD_WORDS = [
  "__proto__",
  "constructor",
  "null",
  "[]",
  "{}",
  "true",
  "-1",
  "1e999",
  "9".repeat(20),
  "%",
];

const piecesOf = (sample: string): string[] => sample.match(/\w+|[^\w]/gu) ?? [];

/** A sample with a few pieces removed, replaced or added, and perhaps cut off. Or any text at all. */
export function damaged(samples: string[]): fc.Arbitrary<string> {
  const edit = fc.tuple(
    fc.noBias(fc.nat()),
    fc.nat(3),
    fc.constantFrom("", ...MARKS, ...ODD_WORDS, ...samples.flatMap(piecesOf).slice(0, 60)),
  );
  const edited = fc
    .tuple(fc.constantFrom(...samples), fc.array(edit, { maxLength: 6 }), fc.option(fc.nat(), { freq: 2 }))
    .map(([sample, edits, end]) => {
      const pieces = piecesOf(sample);
      for (const [at, removed, added] of edits) pieces.splice(at % (pieces.length + 1), removed, added);
      return pieces.slice(0, end === null ? undefined : end % (pieces.length + 1)).join("");
    });
  return fc.oneof({ arbitrary: edited, weight: 9 }, fc.string({ unit: "binary" }));
}

/** Text of any size: the units, each repeated in turn, between two fixed ends. */
export interface Swelling {
  before: string;
  units: readonly string[];
  after: string;
}

export function swell({ before, units, after }: Swelling, size: number): string {
  const runs = units.map((unit) => {
    const length = Math.ceil(size / units.length / unit.length);
    if (!unit.includes(COUNT)) return unit.repeat(length);
    return Array.from({ length }, (_, at) => unit.replaceAll(COUNT, at.toString(36))).join("");
  });
  return [before, ...runs, after].join("");
}

/** Each mark as one huge line, alone and after a word. */
export const PLAIN_SWELLINGS: Swelling[] = MARKS.flatMap((mark) =>
  ["", "a"].map((before) => ({ before, units: [mark], after: "x" })),
);

/** At some place in a sample, repeats a mark, the pieces or lines that stand there, or a pair that nests. */
export function swellings(samples: string[]): fc.Arbitrary<Swelling> {
  return fc.noBias(
    fc.constantFrom(...samples.map(piecesOf)).chain((pieces) =>
      fc.nat(pieces.length - 1).chain((at) => {
        const [before, rest] = [pieces.slice(0, at).join(""), pieces.slice(at).join("")];
        const line = before.slice(before.lastIndexOf("\n") + 1) + rest.split("\n", 1)[0];
        const own = fc.oneof(
          fc.integer({ min: 1, max: 8 }).map((length) => pieces.slice(at, at + length).join("")),
          fc.constantFrom(`${line}\n`, `${line} `, rest),
        );
        const unit = fc.oneof(
          fc.constantFrom(...MARKS),
          fc.constantFrom(" ", "\n", "a"),
          own,
          own.map((text) => text.replace(/\b\w\b/g, `$&${COUNT}`)),
        );
        const nested = fc.constantFrom(["(", ")"], ["[", "]"], ["{", "}"], ["<", ">"], ['{"a":[', "]}"]);
        return fc.record({
          before: fc.constant(before),
          units: fc.oneof({ arbitrary: fc.tuple(unit), weight: 7 }, fc.tuple(unit, unit), nested),
          after: fc.constantFrom(rest, rest, `x${rest}`, "!"),
        });
      }),
    ),
  );
}
