/**
 * Routine commits, such as releases, repeat the words of real changes, so they rank lower. The patterns match a
 * summary's stemmed tokens.
 */
const ROUTINE = [
  {
    summary:
      /^ (?:chore )?(?:(?:prepar )?releas|publish|version) (?:\S+ ){0,4}v?\d+ \d|^ (?:\S+ ){0,2}v?\d+ \d+ \d+ (?:\S+ ){0,2}\n/,
    askedBy: ["releas", "version", "publish"],
    factor: 0.6,
  },
  {
    summary: /^ (?:(?:chore|build|fix|ci) dep (?:dev )?(?:updat|bump|upgrad)|(?:chore )?bump) /,
    askedBy: ["bump", "updat", "upgrad", "version"],
    factor: 0.6,
  },
  { summary: /^ merg (?:branch|pull request|remot track|tag) /, askedBy: ["merg"], factor: 0.6 },
  { summary: /^ doc /, askedBy: ["doc", "document", "readm", "explain"], factor: 0.85 },
  { summary: /^ test /, askedBy: ["test"], factor: 0.85 },
];

/** What an entry's score is multiplied by. A kind of commit that the query names is not held back. */
export function routineFactor(tokens: string, asked: ReadonlySet<string>): number {
  const kind = ROUTINE.find(({ summary }) => summary.test(tokens));
  return !kind || kind.askedBy.some((key) => asked.has(key)) ? 1 : kind.factor;
}
