import { expect, test } from "vitest";
import { createStage } from "./stage.ts";

const REPLIES = {
  codex: "STATUS: ok\nPROPOSE: Keep the jobs in Postgres.\nNOTES: Polling adds load, and the table grows.",
  gemini: "STATUS: ok\nCHALLENGE: Nothing critical.\nVERDICT: none\nNOTES: Watch the vacuum.",
};

test("`whytrail debate` has codex propose and gemini challenge", async () => {
  const { repo, model, whytrail } = await createStage();
  repo.commit("Start", { "app.txt": "one\n" });
  model.answerWith(({ cli }) => REPLIES[cli] ?? 400);

  const { status, stdout, stderr } = await whytrail("debate", "Where do the jobs go?", "--json");
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    stop_reason: "no-critical",
    consensus: true,
    final_proposal: expect.stringContaining("Keep the jobs in Postgres."),
    table: [{ agent: "codex" }, { agent: "gemini" }],
    violations: [],
  });
  expect(model.requests.map(({ cli }) => cli)).toEqual(["codex", "gemini"]);
  expect(model.requests[1].text.includes("Keep the jobs in Postgres.")).toBe(true);
  expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
});
