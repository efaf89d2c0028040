import { execFile } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { consumeNotes, listNotes } from "@whytrail/capture";
import { findRepo } from "@whytrail/git";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, it } from "vitest";

const CLI = fileURLToPath(new URL("../../../../dist/cli/whytrail.cjs", import.meta.url));
const FOLDER = ".context/current/branches/main";

function setUp() {
  const repo = tempRepo();
  repo.commit("init", { ".context/config.json": "{}", "src/a.ts": "" });
  return { repo, notes: () => JSON.parse(repo.whytrail(["show", "--json"]).stdout).notes };
}

it("logs every flag, with paths from the folder that it runs in", () => {
  const { repo, notes } = setUp();
  const flags =
    "--decision A --reason B --rejected C|D --rejected E --risk F --supersedes 019a3b4c,fcebadce,f9ed71147400 --bug G --cause H --fix I --lesson J --file a.ts --file ../new.md";
  expect(repo.whytrail(["log", ...flags.split(" ")], { cwd: join(repo.dir, "src") })).toEqual({
    status: 0,
    stdout: "Noted for the next commit of src/a.ts or new.md.\n",
    stderr: expect.stringContaining("There is no new.md"),
  });
  const rejected_alternatives = [
    { option: "C", reason: "D" },
    { option: "E", reason: "" },
  ];
  expect(notes()).toMatchObject([
    {
      files: ["src/a.ts", "new.md"],
      findings: {
        decisions: [{ title: "A", rationale: "B", risk: "F", rejected_alternatives }],
        bugs: [{ symptom: "G", root_cause: "H", fix: "I", lesson: "J" }],
        supersedes: ["019a3b4c", "fcebadce", "f9ed71147400"],
      },
    },
  ]);
});

it("reads stdin, and refuses more than 1 MB of it", () => {
  const { repo, notes } = setUp();
  const { stdout } = repo.whytrail(["log", "-", "--json"], { input: "Decision: A\r\nReason: B\r\n" });
  expect(repo.whytrail(["log", "-"], { input: "word ".repeat(250_000) })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("over 1 MB"),
  });
  expect(JSON.parse(stdout).notes).toMatchObject([{ text: "Decision: A\nReason: B" }]);
  expect(notes()).toEqual(JSON.parse(stdout).notes);
});

it.each([
  [[]],
  [[" "]],
  [["-"]],
  [["-", "x"]],
  [["--file", "a"]],
  [["x", "--file", "../a"]],
  [["x", "--supersedes", "old"]],
  [["--bug", "a", "--bug", "b"]],
])("exits 2 for log %j", (args) => {
  const { repo } = setUp();
  expect(repo.whytrail(["log", ...args])).toMatchObject({ status: 2, stdout: "" });
  expect(repo.has(`${FOLDER}/session.log`)).toBe(false);
});

it("shows and previews a note written by hand without its secret or its escape codes", () => {
  const { repo } = setUp();
  const token = `ghp_${"aB3dE6gH9".repeat(4)}`;
  repo.write({ [`${FOLDER}/session.log`]: `Rotate \x1b[31ma | b ${token}` });
  expect(repo.whytrail(["show"]).stdout).toBe(
    "## (no time)\nRotate a | b [REDACTED]\n(This gives no reason, so it is kept as a fact, not as a decision.)\n",
  );
  const { stdout } = repo.whytrail(["compress"]);
  expect(stdout).toContain("| Time | Summary | Decision | Method | Result & Bug |");
  expect(stdout).toContain("Rotate a \\| b [REDACTED]");
  expect(repo.read(`${FOLDER}/uncommit.md`)).not.toContain(token);
  const preview = JSON.parse(repo.whytrail(["compress", "--json"]).stdout);
  expect(preview).toEqual({ path: `${FOLDER}/uncommit.md`, notes: 1, markdown: repo.read(preview.path) });
  expect(repo.git("status", "--porcelain")).toBe("");
});

it("loses no note when several are logged while others are consumed", async () => {
  const { repo } = setUp();
  const opened = await findRepo(repo.dir);
  const texts = Array.from({ length: 8 }, (_, at) => `Note ${at}`);
  let running = true;
  const logging = Promise.all(
    texts.map((text) => promisify(execFile)(process.execPath, [CLI, "log", text], { cwd: repo.dir })),
  ).finally(() => {
    running = false;
  });
  const taken = [];
  for (let last = false; !last; await new Promise((resolve) => setTimeout(resolve, 1))) {
    last = !running;
    const notes = await listNotes(opened);
    await consumeNotes(opened, notes);
    taken.push(...notes.map((note) => note.text));
  }
  await logging;
  expect(taken.sort()).toEqual(texts);
});
