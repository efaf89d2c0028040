const MAX_LENGTH = 30_000;
const MAX_LINES = 1000;
/** About 500 marks in one paragraph, or 50 in each of a hundred. */
const MAX_EFFORT = 250_000;
/** What the parser pairs up or nests: emphasis, links, code, quotes, cells, and a list within a list. */
const MARKS = /[*_~[\]<>`|@]|[-+.)][ \t]+(?=[-+\d])|www\./gi;

/** Markdown's parser is quadratic in a paragraph's marks, and the server has one thread for every page. */
export function isQuickToParse(markdown: string): boolean {
  if (markdown.length > MAX_LENGTH || markdown.split(/\r\n?|\n/).length > MAX_LINES) return false;
  const marks = markdown.split(/\n[ \t\r]*\n/).map((paragraph) => paragraph.match(MARKS)?.length ?? 0);
  return marks.reduce((effort, amount) => effort + amount ** 2, 0) <= MAX_EFFORT;
}
