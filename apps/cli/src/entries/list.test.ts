import { join } from "node:path";
import { wrap } from "@whytrail/search/answer";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";

const HISTORY = [
  {
    id: "019d95c4-4bd3-7f43-a426-00000000aaaa",
    date: "2026-04-16",
    summary: "feat(queue): store jobs",
    decisions: [
      {
        title: "Keep jobs in Postgres",
        why: "One backup covers both",
        rejected: [{ option: "Redis", reason: "A second server" }],
      },
    ],
    files: ["src/queue.ts"],
  },
  {
    id: "019d95c4-4bd3-7f43-a426-00000000bbbb",
    date: "2026-04-17",
    summary: "chore: \u001b[2J\u001b]0;x\u0007push jobs with --force\r\u009b",
  },
];

function project() {
  const repo = tempRepo();
  repo.write({
    "src/queue.ts": "",
    ".context/history/commits.jsonl": `${HISTORY.map((entry) => JSON.stringify(entry)).join("\n")}\n`,
  });
  const ids = (args, options) =>
    JSON.parse(repo.whytrail(args, options).stdout).map((entry) => entry.context_id.slice(-4));
  return { repo, ids };
}

test("an entry leads with its decision and reason, one without takes a line, and no control sequence is printed", () => {
  expect(project().repo.whytrail(["history"])).toMatchObject({
    status: 0,
    stdout: `entry 0000bbbb  2026-04-17  chore: ]0;xpush jobs with --force

Keep jobs in Postgres
  Why        One backup covers both
  Rejected   Redis: A second server
  Files      src/queue.ts
  entry 0000aaaa  2026-04-16  feat(queue): store jobs
`,
  });
});

test("entries that landed in one commit say so", () => {
  const { repo } = project();
  repo.git("add", ".");
  repo.commit("feat: jobs (#12)");
  const { stdout } = repo.whytrail(["history"]);
  expect(stdout.split("\n").filter((line) => line.endsWith("(in the same commit)"))).toEqual([
    expect.stringMatching(/#12, entry 0000aaaa/),
  ]);
});

test("reasons say where they are from, facts go below, and what is called a commit is one", () => {
  const repo = tempRepo();
  const id = HISTORY[0].id;
  const zod = { title: "Add dependency zod", source: "diff" };
  const quoted_from = { place: "changelog", path: "CHANGES.md", line: 3 };
  const decisions = [
    zod,
    { title: "Validate", rationale: "Bad input crashed it", source: "comment", quoted_from },
  ];
  const line = (entry) => `${JSON.stringify({ date: "2036-04-16", ...entry })}\n`;
  const plain = repo.commit("start", { "a.txt": "a" });
  const sha = repo.commit(`feat: validate\n\nContext-Id: ${id}`, {
    ".context/history/commits.jsonl": line({ id, summary: "feat: validate", decisions }),
  });
  repo.write({
    ".context/history/more.jsonl": line({
      id: HISTORY[1].id,
      date: "2036-04-15",
      summary: "zod",
      decisions: [zod],
    }),
  });
  const printed = (...args) => repo.whytrail(args).stdout;
  expect(printed("history", "--stored")).toBe(`Validate
  Why        Bad input crashed it
  From       the changelog, CHANGES.md:3
  Fact       Add dependency zod
  commit ${sha.slice(0, 8)}  2036-04-16  feat: validate  (Test Author, entry 0000aaaa)

entry 0000bbbb  2036-04-15  zod
  Fact       Add dependency zod
`);
  expect(printed("search", plain)).toMatch(
    new RegExp(`^commit ${plain.slice(0, 8)}  \\S+  start  \\(Test Author\\)\n$`),
  );
  expect(printed("export", "--decisions").split("### ").slice(1)).toEqual([
    "Validate\n\n- **Why:** Bad input crashed it\n- **From:** the changelog, CHANGES.md:3\n\n",
    "Facts, with no reason given\n\n- **Fact:** Add dependency zod\n",
  ]);
});

test("a commit names its entry in a note, unless it has several", () => {
  const { repo } = project();
  repo.git("add", ".");
  const shared = repo.commit("feat: jobs");
  repo.whytrail(["init"]);
  const sha = repo.commit("feat: mail", { "mail.ts": "" });
  const [{ context_id }] = JSON.parse(repo.whytrail(["search", sha, "--json"]).stdout);
  const { notes } = JSON.parse(repo.whytrail(["log", "Use SMS", "--supersedes", sha, "--json"]).stdout);
  expect(notes[0].findings.supersedes).toEqual([context_id]);
  expect(repo.whytrail(["show"]).stdout).toContain("kept as a fact");
  expect(JSON.parse(repo.whytrail(["search", shared, "--json"]).stdout)).toHaveLength(2);
  expect(repo.whytrail(["forget", shared])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/several entries.*0000aaaa.*0000bbbb/s),
  });
});

test("a path is taken from the current folder, or from the root", () => {
  const { repo, ids } = project();
  for (const path of ["queue.ts", ".", "src/queue.ts", join(repo.dir, "src")]) {
    expect(ids(["history", path, "--json"], { cwd: join(repo.dir, "src") })).toEqual(["aaaa"]);
  }
  expect(repo.whytrail(["history", "../x"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("outside the repository"),
  });
});

test("a dash in a query excludes, and a misspelt option is a wrong call", () => {
  const { repo, ids } = project();
  expect(ids(["search", "jobs", "-redis", "--json"])).toEqual(["bbbb"]);
  expect(ids(["search", "--json", "--", "push", "--force"])).toEqual(["bbbb"]);
  expect(ids(["search", "kafka", "--json"])).toEqual([]);
  expect(ids(["search", "jobs", "--decisions", "--until", "2026-04-16", "--json"])).toEqual(["aaaa"]);
  for (const wrong of [
    ["jobs", "--limt", "5"],
    ["jobs", "--limit", "0"],
    ["jobs", "--since", "soon"],
    [" "],
  ]) {
    expect(repo.whytrail(["search", ...wrong]).status).toBe(2);
  }
});

test("a question leads with a quote, or is told on stdout that nothing answers it", () => {
  const { repo } = project();
  expect(repo.whytrail(["search", "why do we keep jobs in Postgres?", "--limit", "1"]).stdout).toBe(
    `Best match, quoted from its entry:
“One backup covers both”
  Decision   Keep jobs in Postgres
  Rejected   Redis: A second server
  entry 0000aaaa  2026-04-16  feat(queue): store jobs
  Status     active: nothing recorded has replaced it
`,
  );
  const question = "why does the kubernetes helm chart skip its backup?";
  expect(repo.whytrail(["search", question])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^No recorded reason answers this\..*\n\n\[weak match\] Keep jobs/),
  });
  expect(JSON.parse(repo.whytrail(["search", question, "--json"]).stdout)).toMatchObject([{ match: "weak" }]);
  expect(repo.whytrail(["export", question]).stdout).toContain("**Match:** weak");
});

test("what is said about the results goes to stderr", () => {
  const { repo } = project();
  repo.write({ ".context/history/archives/a.jsonl": "\n{oops\n" });
  const { status, stderr } = repo.whytrail(["history", "--limit", "1"]);
  expect(status).toBe(0);
  expect(stderr).toContain(".context/history/archives/a.jsonl:2");
  expect(stderr).toContain("1 of 2 entries");
});

test("wrapping counts Chinese as two columns and keeps long words whole", () => {
  expect(wrap("one two three https://example.com/long", 9)).toEqual([
    "one two",
    "three",
    "https://example.com/long",
  ]);
  expect(wrap("缓存立即失效，单位", 8)).toEqual(["缓存立即", "失效，单", "位"]);
});
