import { type SpawnOptionsWithoutStdio, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { TestRepo } from "@whytrail/testing";
import { expect } from "vitest";
import { type Installed, WINDOWS } from "./npm.ts";

export const DECISION = "Keep jobs in Postgres";

/** npm's link to the command. On Windows that is a .cmd file, which only a shell can start. */
function command({ dir, bin }: Installed, args: string[]): [string, string[]] {
  return WINDOWS
    ? [process.execPath, [join(dir, "dist", "cli", "whytrail.cjs"), ...args]]
    : [join(bin, "whytrail"), args];
}

/** What a new user does: init, note, commit, search, dashboard. */
export async function expectToWork(installed: Installed, repo: TestRepo): Promise<void> {
  const whytrail = (...args: string[]): string => {
    const outcome = repo.run(...command(installed, args));
    expect(outcome, outcome.stderr).toMatchObject({ status: 0 });
    return outcome.stdout;
  };
  whytrail("init");
  whytrail("log", `${DECISION}, because one backup covers both`);
  repo.commit("Add the queue", { "queue.js": "export const queue = [];\n" });

  expect(repo.git("show", "--format=", "HEAD", "--", ".context/history")).toContain(DECISION);
  expect(whytrail("search", "postgres")).toContain(DECISION);
  const dashboard = command(installed, ["dashboard", "--no-open", "--port", "0"]);
  await expectDashboard(...dashboard, { cwd: repo.dir, env: repo.sandbox.env });
}

export async function expectDashboard(
  program: string,
  args: string[],
  options: SpawnOptionsWithoutStdio,
): Promise<void> {
  // In a process group of its own, so that it can be ended along with npm and its shell.
  const server = spawn(program, args, { ...options, detached: !WINDOWS });
  const closed = once(server, "close");
  try {
    const link = await new Promise<string>((resolve, reject) => {
      let printed = "";
      for (const stream of [server.stdout, server.stderr]) {
        stream.on("data", (chunk) => {
          printed += chunk;
          const found = /(http:\/\/127\.0\.0\.1:\d+\/\?token=\S+)\s/.exec(printed)?.[1];
          if (found) resolve(found);
        });
      }
      closed.then(() => reject(new Error(`The dashboard ended without a link:\n${printed}`)), reject);
    });
    const signIn = await fetch(link, { redirect: "manual" });
    const headers = { cookie: signIn.headers.getSetCookie()[0]?.split(";")[0] ?? "" };
    const page = await (await fetch(new URL("/", link), { headers })).text();
    expect(page).toContain(DECISION);

    const assets = new Set(page.match(/\/_next\/static\/[^"\\]+/g));
    expect(assets.size).toBeGreaterThan(0);
    for (const asset of assets) {
      const response = await fetch(new URL(asset, link), { headers });
      await response.arrayBuffer();
      expect(response.status, asset).toBe(200);
    }
  } finally {
    if (server.pid && server.exitCode === null && server.signalCode === null) {
      if (WINDOWS) spawnSync("taskkill", ["/pid", String(server.pid), "/t", "/f"]);
      else process.kill(-server.pid);
    }
    await closed;
  }
}
