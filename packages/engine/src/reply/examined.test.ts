import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { setUpRunKind, turn } from "@whytrail/testing/runs";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { composePrompt } from "../prompt/compose.ts";
import { jsonReply } from "./forms.ts";

const form = jsonReply(z.object({ verdict: z.string() }), undefined, ({ verdict }) => verdict === "APPROVE");
const DIFF = "--- a/cart.js\n+++ b/cart.js\n+const total = prices\n+  .reduce(add, 0);\n+// 合计不含税";
const PLAN = "Sum with reduce.";

async function review(text) {
  const { repo, finish, agents } = await setUpRunKind(
    {
      execute: (run) =>
        turn(run, "review", {
          reply: form,
          prompt: () =>
            composePrompt(run.redactor, {
              instructions: "Judge this change carefully.",
              material: { "The goal": "Add up the prices", "plan.md": PLAN, Diff: DIFF },
              underReview: ["Diff"],
              reply: form.instructions,
            }),
        }),
    },
    { one: { review: `Here it is.\n${JSON.stringify(text)}` } },
  );
  repo.write({
    "cart.js": "const total = prices;\n",
    "tax.js": "export const rate = 0.2;\n",
    "plan.md": PLAN,
    ".env": "MODE=guessed\n",
    "../outside.txt": "private words\n",
  });
  symlinkSync("../outside.txt", join(repo.dir, "link.txt"));
  return { ...(await finish()).result, calls: agents.calls().length };
}

test.each([
  [[{ quote: "const total = prices.reduce(add, 0)" }]],
  [[{ path: "cart.js", quote: "const total = … reduce(add" }, { path: "cart.js" }]],
  [[{ quote: "合计不含税" }]],
  [[{ path: "tax.js:1", quote: "rate = 0.2" }]],
  [[{ path: "cart.js", line: 1 }]],
  [[{ path: "cart.js", line: "1-2", quote: "const total" }]],
  [["const total = prices"]],
  [["Add up the prices", "const total = prices"]],
])("an approval that examined %j stands", async (examined) => {
  expect(await review({ verdict: "APPROVE", examined })).toMatchObject({ ok: true, calls: 1 });
});

test.each([
  [undefined, "quotes nothing"],
  [[{ path: "tax.js" }], "quotes nothing"],
  [[{ quote: "add" }], "quotes nothing"],
  [[{ quote: "Add up the prices" }], "quotes nothing"],
  [[{ path: "plan.md", quote: PLAN }], "quotes nothing"],
  [[{ path: "plan.md", line: 1 }], "quotes nothing"],
  [[{ quote: "a...e...i...o...s...t" }], "quotes nothing"],
  [[{ path: "tax.js", line: 1 }], "quotes nothing"],
  [[{ path: ".git/HEAD", quote: "refs/heads" }], "is not in the material"],
  [[{ quote: "I could not read the diff." }], "is not in the material"],
  [[{ quote: "Judge this change carefully." }], "is not in the material"],
  [[{ quote: "const total" }, { path: "tax.js", quote: "rate = 0.5" }], "or in tax.js"],
  [[{ quote: "const total" }, { path: "gone.js" }], "gone.js, which is not there"],
  [[{ path: "tax.js", line: 40 }], "no such line"],
  [[{ path: ".env", quote: "MODE=guessed" }], "is not in the material"],
  [[{ path: "link.txt", quote: "private words" }], "is not in the material"],
])("an approval that examined %j is refused: %s", async (examined, cause) => {
  const { ok, reason } = await review({ verdict: "APPROVE", examined });
  expect([ok, reason]).toEqual([false, expect.stringContaining(cause)]);
});

test("a reply that asks for changes needs no quote, and a blocked one is not asked again", async () => {
  expect(await review({ verdict: "REQUEST_CHANGES" })).toMatchObject({ ok: true });
  expect(await review({ blocked: "The diff is empty." })).toMatchObject({
    ok: false,
    reason: "one is blocked: The diff is empty.",
    calls: 1,
  });
});
