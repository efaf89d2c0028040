// The dashboard's memory, and many clients at once: npm run bench -- dashboard [entries]. It takes a few minutes.
import { fork } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { BUILT_CLI, createRepo } from "@whytrail/testing";
import { commitMessage, fillHistory, syntheticEntry, word } from "./synthetic-history.ts";

const ENTRIES = Number(process.argv[2] ?? 100_000);
const CLIENTS = 20;
const SEARCHES_EACH = 10;
const LIMIT_MB = 250;
// The process reports its own peak, since sampling from outside would miss a short one.
const PROBE = `process.on("message", () => process.send(process.resourceUsage().maxRSS));`;
// A page that could not read its data answers 200 too, so each is known by words that only success shows.
const FOUND = "Best matches";
const newest = syntheticEntry(ENTRIES - 1);
const PAGES = {
  "/": `${ENTRIES.toLocaleString("en-US")} entries`,
  "/?kind=decisions&path=src&page=100": "Rejected",
  [`/entries/${newest.context_id}`]: newest.summary,
  "/files": "queue.ts",
  "/files?path=queue.ts": "waiting_jobs",
  "/notes": "Add note",
  "/debates": "Nothing has been debated yet",
  "/debug": "Nothing has been debugged yet",
  "/workflows": "Start the workflow",
  "/health": "Agents for runs",
  "/api/revision": '"revision"',
};

/** Rare words, questions and the commonest word, each on the page and in the command menu. */
function search(n: number): [path: string, expected: string] {
  const rare =
    syntheticEntry(n % (ENTRIES - 1))
      .summary.split(" ")
      .at(-1) ?? "";
  const texts = [rare, `why is ${word(30 + n)} ${word(300 + n)} not in the ${word(3000 + n)}?`, word(1)];
  const q = encodeURIComponent(texts[n % texts.length] ?? "");
  return n % 4 === 3 ? [`/api/suggestions?q=${q}`, "/entries/"] : [`/?q=${q}`, FOUND];
}

const repo = createRepo();

async function weigh(firstStep: string): Promise<void> {
  const probe = join(repo.sandbox.dir, "probe.cjs");
  writeFileSync(probe, PROBE);
  const child = fork(process.env.WHYTRAIL_TEST_CLI ?? BUILT_CLI, ["dashboard", "--no-open", "--port", "0"], {
    cwd: repo.dir,
    env: repo.sandbox.env,
    execArgv: ["--require", probe],
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  const closed = once(child, "close");
  try {
    const link = String(await once(child.stdout as Readable, "data")).trim();
    const cookie = (await fetch(link, { redirect: "manual" })).headers.get("set-cookie")?.split(";")[0] ?? "";
    const get = async ([path, expected]: [string, string]): Promise<void> => {
      const answer = await fetch(new URL(path, link), { headers: { cookie } });
      if (!(await answer.text()).includes(expected) || !answer.ok)
        throw new Error(`${path} answered ${answer.status}, where "${expected}" was due`);
    };
    const searchAtOnce = (each: number): Promise<unknown> =>
      Promise.all(
        Array.from({ length: CLIENTS }, async (_, client) => {
          for (let at = 0; at < each; at++) await get(search(at * CLIENTS + client));
        }),
      );
    const steps = {
      [firstStep]: () => searchAtOnce(1),
      "every page": async () => {
        for (const page of Object.entries(PAGES)) await get(page);
      },
      [`${CLIENTS} clients search ${SEARCHES_EACH} times each`]: () => searchAtOnce(SEARCHES_EACH),
    };
    for (const [name, step] of Object.entries(steps)) {
      await step();
      child.send("peak");
      const megabytes = (Number((await once(child, "message"))[0]) * 1024) / 1e6;
      console.log(`${name}: no error, and at most ${megabytes.toFixed(0)} MB so far`);
      if (megabytes >= LIMIT_MB) process.exitCode = 1;
    }
  } finally {
    child.kill();
    await closed;
  }
}

try {
  await fillHistory(repo, ENTRIES - 1);
  repo.commit(commitMessage(newest), {
    ".context/history/commits.jsonl": `${JSON.stringify(newest)}\n`,
    "queue.ts": "waiting_jobs\n",
  });
  console.log(`${ENTRIES} entries. The limit is ${LIMIT_MB} MB.`);
  await weigh(`${CLIENTS} clients search while it builds the index`);
  await weigh(`${CLIENTS} clients search after a restart`);
} finally {
  repo.sandbox.remove();
}
