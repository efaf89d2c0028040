// What a prompt takes in. A diff has headers too, so those are tried to the nearest KB.
import type { Repo } from "@whytrail/git";
import { createRedactor } from "@whytrail/redact";
import { DIFF_BYTES } from "../../../packages/drafting/src/adviser.ts";
import { draftCommit } from "../../../packages/drafting/src/plan.ts";
import { diffText } from "../../../packages/engine/src/prompt-context/diff.ts";
import { prefsText } from "../../../packages/engine/src/prompt-context/prefs.ts";
import { gatherBundle } from "../../../packages/review/src/material/bundle.ts";
import { changeUnderReview } from "../../../packages/review/src/material/changes.ts";
import { reviewInputSchema } from "../../../packages/review/src/schema.ts";
import { workflowChanges } from "../../../packages/workflow/src/status/content.ts";
import { readCodeChanges } from "../../../packages/workflow/src/work/read.ts";
import type { WorkScope } from "../../../packages/workflow/src/work/scope.ts";
import { commitAll, filesOf, inRepo, KB, type Limit, linesOf, list, type Step } from "./limit.ts";

const redactor = createRedactor();
const cutIn = (text = ""): string | undefined => /\[Cut.*|Left out for.*/.exec(text)?.[0];

/** The last of `count` files has what is over. */
const sharing = (count: number, each: number) => (size: number) =>
  filesOf(count, (at) => linesOf(at < count - 1 ? each : size - (count - 1) * each));

const bundle = (filesFor: (size: number) => Record<string, string>, areGiven: boolean) =>
  inRepo(async (size, project, repo) => {
    const files = Object.keys(filesFor(size));
    commitAll(project, [["a", filesFor(size)]]);
    const input = reviewInputSchema.parse(areGiven ? { topic: "a", files } : { topic: files.join(" ") });
    return cutIn(
      (await gatherBundle({ cwd: project.dir, repo, redactor }, input, "technical-decision")).text,
    );
  });

const diff = (read: (repo: Repo, base: string) => Promise<string | undefined>) =>
  inRepo(async (size, project, repo) => {
    const base = project.commit("first");
    project.write({ "a.txt": linesOf(size * KB) });
    return cutIn(await read(repo, base));
  });

const scopeOf = (repo: Repo, base: string) =>
  ({
    run: { redactor, home: { env: {} } },
    located: { repo, workflow: { base } },
    changes: new Map(),
  }) as unknown as WorkScope;

function shownToPeople(repo: Repo, base: string): Promise<string> {
  const { run, located } = scopeOf(repo, base);
  return workflowChanges(run.home, located, {});
}

const preferences = inRepo(async (size, project) => {
  const sizes = [6 * KB, 6 * KB, size - 12 * KB];
  project.write(Object.fromEntries(sizes.map((one, at) => [`.context/prefs/${at}.md`, "a".repeat(one)])));
  return cutIn(await prefsText(project.dir, redactor));
});

/** The oldest subject decides the language, while it is among those that are read. */
const subjects = inRepo(async (count, project, repo) => {
  const subject = (at: number): Step => [at < 25 ? "增加任务队列" : at < 49 ? "add a queue" : "очередь"];
  commitAll(project, list(count, subject));
  project.write({ "a.txt": "a\n" });
  project.git("add", "a.txt");
  return !/\p{Script=Han}/u.test((await draftCommit(repo, {})).message);
});

export const PROMPTS: Limit[] = [
  ["prompt: a review's given files", 160 * KB, bundle(sharing(2, 80 * KB), true), "Cut"],
  ["prompt: a review's other files", 60 * KB, bundle(sharing(4, 15 * KB), false), "Cut"],
  ["prompt: how many other files", 8, bundle((count) => filesOf(count, () => "a"), false), "Left out"],
  [
    "prompt: KB of a review's diff",
    59,
    diff(async (repo) => (await changeUnderReview(repo, redactor))?.text),
    "Cut",
  ],
  [
    "prompt: KB of a draft's diff",
    95,
    diff((repo) => diffText(repo, { of: "worktree" }, { maxBytes: DIFF_BYTES })),
    "Cut",
  ],
  [
    "prompt: KB of a workflow's diff",
    119,
    diff(async (...at) => (await readCodeChanges(scopeOf(...at))).diff),
    "Cut",
  ],
  ["prompt: KB of that diff on a page", 119, diff(shownToPeople), "Cut"],
  ["prompt: a draft's subjects", 50, subjects],
  ["prompt: all preferences", 16 * KB, preferences, "Cut"],
];
