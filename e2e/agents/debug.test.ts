import { readdirSync } from "node:fs";
import { join } from "node:path";
import { NODE_BUG } from "@whytrail/testing";
import { expect, test } from "vitest";
import { createStage } from "./stage.ts";
import { TOOLS } from "./tools.ts";

const { replies, source, testFile } = NODE_BUG;
const { read, write } = TOOLS.claude;

test("`whytrail debug` has claude find a bug, write its test and fix it", async () => {
  const { repo, home, model, whytrail } = await createStage();
  const head = repo.commit("Start", {
    ...NODE_BUG.files,
    ".context/config.json": '{"commands": {"test": "node --test"}}',
  });
  const copies = join(home.dir, "whytrail-work/work");
  const inCopy = (path) => join(copies, readdirSync(copies)[0], "scratch/repo", path);
  const look = (path) => () => ({ calls: [read(inCopy(path))] });
  const edit = (path, content) => () => ({ calls: [write(inCopy(path), content)] });
  const say = (reply) => () => ({ calls: [{ tool: "StructuredOutput", input: reply }] });
  const turns = [
    ...[look(source), say(replies.investigate)],
    say(replies.diagnose),
    ...[look(testFile), edit(testFile, NODE_BUG.regression), say(replies["write-test"])],
    ...[look(source), edit(source, NODE_BUG.fixedSource), say(replies.fix)],
  ];
  model.answerWith(() => turns.shift()?.() ?? "Done.");

  const flags = ["--mode", "return-to-caller", "--agent", "claude", "--repro", NODE_BUG.repro, "--trust"];
  const { status, stdout, stderr } = await whytrail("debug", NODE_BUG.problem, ...flags);
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    status: "fixed",
    changed_files: [source, testFile],
    verification_evidence: { red_before_fix: true },
  });
  expect(turns).toEqual([]);
  expect(model.requests[1].text.includes("sum += prices[at]")).toBe(true);
  expect(repo.git("show", `HEAD:${source}`)).toBe(NODE_BUG.fixedSource.trimEnd());
  expect(repo.git("rev-parse", "main")).toBe(head);
  expect(repo.git("status", "--porcelain")).toBe("");
});
