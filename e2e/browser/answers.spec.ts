import { once } from "node:events";
import { createServer } from "node:http";
import { expect } from "@playwright/test";
import { smallModel } from "@whytrail/testing/model";
import { expectAccessible } from "./axe.ts";
import { button, notice, open, rows, searchBox, test } from "./fixtures.ts";
import { headEntryId, initialised, whytrail } from "./sample.ts";

const NO_ANSWER = "No recorded reason answers this.";

test("a question leads with its reason and trail, or has no answer and offers a download", async ({
  page,
  repo,
  show,
}) => {
  // It stalls in the first download, and refuses the next.
  const requests = [];
  const hub = createServer((_, response) => {
    if (requests.push(response) > 1) response.writeHead(503).end();
    else response.write("{");
  }).listen(0, "127.0.0.1");
  await once(hub.unref(), "listening");
  const host = `127.0.0.1:${hub.address().port}`;
  repo.sandbox.env.HF_ENDPOINT = `http://${host}`;

  initialised(repo);
  whytrail(repo, "log", "--decision", "Keep jobs in Postgres", "--reason", "One backup covers both");
  repo.commit("feat: add a queue", { "queue.js": "poll();\n" });
  const commit = repo.git("rev-parse", "--short=7", "HEAD").trim();
  whytrail(repo, "supersede", headEntryId(repo), "Move to SQS, because load outgrew one database");
  await page.clock.install();
  await open(page, await show(), "/?q=why+are+jobs+kept+in+Postgres");
  const best = notice(page, "Best match");
  await expect(best.getByRole("blockquote")).toHaveText("“One backup covers both”");
  await expect(best).toContainText(new RegExp(`Superseded.*Note.*${commit}.*It no longer holds`));
  await expect(best.getByRole("listitem")).toHaveText([/^NowMove to SQS.*In force.*outgrew one database/]);
  await expectAccessible(page, "dark", 390);

  // With the clock slowed, the typist has not paused however long the search takes.
  await page.clock.pauseAt(Date.now() + 60_000);
  await searchBox(page).fill("why does the kubernetes helm chart roll back the queue");
  await page.clock.runFor(500);
  await expect(notice(page, "Weak matches")).toContainText("Keep jobs in Postgres");
  await expect(page.getByText(NO_ANSWER)).toBeHidden();
  await searchBox(page).press("Enter");
  await expect(page.getByText(NO_ANSWER)).toBeVisible();
  await page.clock.resume();
  await expect(best).toBeHidden();

  await page.keyboard.press("Control+k");
  await page
    .getByRole("combobox", { name: "Search entries" })
    .fill("why is the helm chart in a zeppelin queue?");
  await expect(page.getByRole("dialog")).toContainText(/No recorded reason.*Weak matches.*Keep jobs/);
  await page.keyboard.press("Escape");

  const progress = notice(page, "Turning on search by meaning");
  await button(page, "Try search by meaning…").click();
  await expect(page.getByRole("dialog")).toContainText(`downloaded from ${host}`);
  await expectAccessible(page, "light", 1280);
  expect(requests).toHaveLength(0);
  await button(page, "Download 223 MB and turn on").click();
  await expect.poll(() => requests.length).toBe(1);
  await page.reload();
  await expect(progress).toContainText("of 223 MB");
  await expectAccessible(page, "light", 1280);
  await button(page, "Cancel").click();
  await expect(progress).toBeHidden();

  await button(page, "Search by meaning: off").click();
  await button(page, "Download 223 MB and turn on").click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText(
    new RegExp(`from ${host}: it answered 503.*whytrail meaning on --model`),
  );
  hub.close().closeAllConnections();
});

test("with the real model, a reason is found by its meaning until that is turned off", async ({
  page,
  repo,
  show,
}) => {
  await smallModel((why) => test.skip(true, why), repo.sandbox.env);
  repo.commit("Shrink photos on upload\n\nLarge pictures filled the disk.", { "a.js": "a();\n" });
  repo.commit("Pin the timezone", { "b.js": "b();\n" });
  await open(page, await show(), "/?q=why+are+snapshots+made+tinier");
  await expect(rows(page)).toHaveCount(0);
  await button(page, "Search by meaning: off").click();
  await page.getByRole("radio", { name: /MiniLM.*On this machine/ }).check();
  await button(page, "Turn on").click();
  await expect(rows(page).first()).toContainText("Shrink photos");

  await button(page, "Search by meaning: on").click();
  await button(page, "Turn off").click();
  await expect(button(page, "Search by meaning: off")).toBeVisible();
  await expect(rows(page)).toHaveCount(0);
});
