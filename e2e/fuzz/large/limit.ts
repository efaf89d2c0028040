import { findRepo, type Repo } from "@whytrail/git";
import { createRepo, type TestRepo } from "@whytrail/testing";

export const [KB, MB] = [1024, 1024 * 1024];

/** Nothing when all the input was taken. Otherwise what the user is told, or `true` for a cut that only the manual states. */
type Outcome = string | boolean | undefined;

/** `attempt` is called with the limit and with one more. Only the second may fall short, and it must say `words`. */
export type Limit = [
  name: string,
  limit: number,
  attempt: (size: number) => Promise<Outcome>,
  words?: string,
];

export const list = <T>(length: number, item: (at: number) => T): T[] =>
  Array.from({ length }, (_, at) => item(at));

export const thrown = (call: () => unknown): Promise<string | undefined> =>
  Promise.resolve()
    .then(call)
    .then(
      () => undefined,
      (error: Error) => error.message,
    );

/** Gives each attempt a new repository. */
export const inRepo =
  (attempt: (size: number, project: TestRepo, repo: Repo) => Promise<Outcome>) =>
  async (size: number): Promise<Outcome> => {
    const project = createRepo();
    try {
      return await attempt(size, project, await findRepo(project.dir));
    } finally {
      project.sandbox.remove();
    }
  };

/** A message, and the files that it writes, or deletes with `null`. */
export type Step = [message: string, files?: Record<string, string | null>];

/** Adds commits to main with one git process, and checks the last out. */
export function commitAll(project: TestRepo, steps: Step[]): void {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const parent = project.run("git", ["rev-parse", "-q", "--verify", "HEAD"]).stdout;
  const commits = steps.map(([message, files = {}], at) => [
    `commit refs/heads/main\ncommitter A <a@example.com> ${1_770_000_000 + at} +0000\n${data(message)}`,
    at === 0 && parent ? `from ${parent}` : "",
    ...Object.entries(files).map(([path, text]) =>
      text === null ? `D ${path}\n` : `M 100644 inline ${path}\n${data(text)}`,
    ),
  ]);
  const { status, stderr } = project.run("git", ["fast-import", "--quiet"], {
    input: commits.flat().join(""),
  });
  if (status !== 0) throw new Error(stderr);
  project.git("reset", "-q", "--hard");
}

export const filesOf = (count: number, text: (at: number) => string, ending = "ts"): Record<string, string> =>
  Object.fromEntries(list(count, (at) => [`src/f${at}.${ending}`, text(at)]));

/** Text of exactly this size, in lines of 1 KB. */
export const linesOf = (size: number): string => "".padEnd(size, `${"a".repeat(KB - 1)}\n`);
