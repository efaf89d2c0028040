import { type CommitChanges, readChangesToExtract } from "@whytrail/extract";
import { ObjectReader } from "@whytrail/git";
import { commitAll, filesOf, inRepo, KB, type Limit, linesOf, list, MB, type Step } from "./limit.ts";

type Files = NonNullable<Step[1]>;

/** Reads a commit of `after` on top of one of `before`. Whatever is cut, every file must be listed. */
const reading = (
  after: (size: number) => Files,
  isCut: (changes: CommitChanges, size: number) => boolean,
  before = (_size: number): Files => ({}),
) =>
  inRepo(async (size, project, repo) => {
    const files = after(size);
    commitAll(project, [
      ["before", before(size)],
      ["after", files],
    ]);
    const objects = new ObjectReader(repo.root);
    const [parent, commit] = [project.git("rev-parse", "HEAD^"), project.git("rev-parse", "HEAD")];
    const changes = await readChangesToExtract(repo, objects, parent, commit).finally(() => objects.close());
    const listed = new Set(changes.files.flatMap(({ path, oldPath }) => [path, oldPath]));
    if (!Object.keys(files).every((path) => listed.has(path))) throw new Error("A file is not listed.");
    return isCut(changes, size);
  });

const isPartial = ({ files }: CommitChanges): boolean => files.some(({ partial }) => partial);
const reason = (at: number): string => `// We sleep ${at} s, because it would otherwise fail.\nf();\n`;
const body = (at: number): string => list(9, (line) => `call(${at}, ${at * 7919}, ${line});\n`).join("");

const moved = (count: number): Files =>
  Object.fromEntries(
    list(count, (at): [string, string | null][] => [
      [`src/f${at}.ts`, null],
      [`lib/g${at}.ts`, `${body(at)}f();\n`],
    ]).flat(),
  );

export const EXTRACTION: Limit[] = [
  ["source files analysed", 1000, reading((count) => filesOf(count, (at) => `f(${at});\n`), isPartial)],
  [
    "whole files read",
    400,
    reading(
      (count) => filesOf(count, reason),
      ({ contents }, count) => contents.size < count,
    ),
  ],
  [
    "an analysed file",
    4 * MB,
    reading(
      (size) => ({ "a.ts": `g();\n${linesOf(size - 5)}` }),
      ({ files }) => files[0]?.hunks.length === 0,
      (size) => ({ "a.ts": `f();\n${linesOf(size - 5)}` }),
    ),
  ],
  [
    "whole files of 256 KB read",
    16,
    reading(
      (count) => filesOf(count, (at) => `${linesOf(256 * KB - reason(at).length - 1)}\n${reason(at)}`),
      ({ contents }, count) => contents.size < count,
      (count) => filesOf(count, (at) => `${linesOf(256 * KB - reason(at).length - 1)}\n`),
    ),
  ],
  // A diff has headers too, so these two are tried to the nearest KB.
  ["KB of one file's diff", 511, reading((size) => ({ "a.ts": linesOf(size * KB) }), isPartial)],
  [
    "KB of a commit's diff",
    2045,
    reading((size) => filesOf(5, (at) => linesOf((at < 4 ? 400 : size - 1600) * KB)), isPartial),
  ],
  [
    "renames of edited files",
    200,
    reading(
      moved,
      ({ files }) => files.some(({ status }) => status !== "renamed"),
      (count) => filesOf(count, body),
    ),
  ],
];
