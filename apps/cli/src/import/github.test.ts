import { rmSync } from "node:fs";
import { join } from "node:path";
import { contextEntrySchema } from "@whytrail/history";
import { scriptGh } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";

/** A repository with the scripted gh first on its PATH. */
function project() {
  const repo = tempRepo();
  repo.commit("start", {
    ".context/config.json": "{}",
    ".github/pull_request_template.md": "Tell us why you made this change.\n",
  });
  const run = (served, ...args) => {
    const gh = scriptGh(repo.sandbox, served);
    const outcome = repo.whytrail(["import", "github", "--json", ...args]);
    const requests = gh.requests();
    return { ...outcome, requests, result: outcome.stdout && JSON.parse(outcome.stdout) };
  };
  const pull = (number, body, landedAs, shas = []) => ({
    number,
    url: `https://github.example/acme/shop/pull/${number}`,
    title: `Change ${number}`,
    body,
    mergedAt: `2026-01-0${number}T00:00:00Z`,
    updatedAt: `2026-01-0${number}T00:00:00Z`,
    author: { __typename: "User" },
    mergeCommit: { oid: landedAs },
    commits: {
      nodes: shas.map((sha) => {
        const [authoredDate, messageHeadline] = repo.git("show", "-s", "--format=%aI%n%s", sha).split("\n");
        return { commit: { authoredDate, messageHeadline } };
      }),
    },
  });
  const reasons = () =>
    Object.fromEntries(
      JSON.parse(repo.whytrail(["history", "--stored", "--json"]).stdout).map(
        ({ summary, decisions, pull_request }) => [
          summary,
          [
            pull_request?.url.slice(-6),
            ...decisions.map(({ source, rationale }) => `${source}: ${rationale}`),
          ],
        ],
      ),
    );
  return { repo, run, pull, reasons };
}

test("adds a description to the commits of a merge, a squash and a rebase, once", () => {
  const { repo, run, pull, reasons } = project();
  const token = `ghp_${"aB3".repeat(12)}`;
  const change = (name) => repo.commit(name, { [name.slice(0, 2)]: name });
  repo.git("switch", "-qc", "side");
  const merged = [change("m1"), change("m2")];
  repo.git("switch", "-q", "main");
  repo.git("merge", "-q", "--no-ff", "--no-edit", "side");
  const merge = repo.git("rev-parse", "HEAD");
  const squash = change("s1\n\nThe cache was stale.");
  change("direct");
  const rebased = [change("r1"), change("r2")];
  const pulls = [
    pull(
      1,
      `Tell us why you made this change.\r\n<!-- hint -->\r\nIt leaked ${token} before.\r\n- [x] Tests`,
      merge,
      merged,
    ),
    pull(2, "The cache was stale.", squash, merged),
    pull(3, "Proxies drop idle sockets.", rebased[1], rebased),
    pull(4, "This one was never fetched.", "f".repeat(40)),
    pull(5, "This release was overdue.", merge),
    { ...pull(6, "Another project was fixed.", change("bot")), author: { __typename: "Bot" } },
  ];
  const { result, requests } = run({ pulls, pageSize: 4 });
  expect(result).toMatchObject({
    pull_requests: 6,
    imported: 5,
    revised: 5,
    skipped: { no_reason: 1, not_on_branch: 1 },
  });
  expect(requests).toHaveLength(2);
  expect(reasons()).toEqual({
    m1: ["pull/1", "pr: It leaked [REDACTED] before."],
    m2: ["pull/1", "pr: It leaked [REDACTED] before."],
    s1: ["pull/2", "message: The cache was stale."],
    r1: ["pull/3", "pr: Proxies drop idle sockets."],
    r2: ["pull/3", "pr: Proxies drop idle sockets."],
  });
  for (const line of repo.read(result.files[1]).trim().split("\n"))
    contextEntrySchema.parse(JSON.parse(line));
  expect(repo.run("grep", ["-rl", token, ".git/whytrail", ".context"]).stdout).toBe("");
  expect(run({ pulls }).result).toMatchObject({ revised: 0, files: [] });

  pulls[2] = { ...pulls[2], body: "Idle sockets time out at the proxy.", updatedAt: "2026-02-01T00:00:00Z" };
  expect(run({ pulls }).result.revised).toBe(2);
  expect(reasons().r1).toEqual(["pull/3", "pr: Idle sockets time out at the proxy."]);
  rmSync(join(repo.dir, ".context/history"), { recursive: true });
  expect(run({ pulls }).result.revised).toBe(5);
});

test("waits out a short limit, stops at a long one, and goes on from there", () => {
  const { repo, run, pull } = project();
  const pulls = [1, 2].map((n) => pull(n, "It was slow.", repo.commit(`c${n}`, { a: `${n}` })));
  const secondary = {
    status: "403 Forbidden",
    headers: { "Retry-After": 1 },
    body: { message: "You have exceeded a secondary rate limit." },
  };
  const primary = {
    headers: { "X-Ratelimit-Remaining": 0, "X-Ratelimit-Reset": Math.floor(Date.now() / 1000) + 1800 },
    body: { errors: [{ type: "RATE_LIMITED", message: "API rate limit exceeded" }] },
  };
  const timeout = { status: "502 Bad Gateway", body: { message: "Server Error" } };
  const stopped = run({ pulls, pageSize: 1, faults: [secondary, null, primary] });
  expect([stopped.status, stopped.requests.length]).toEqual([1, 3]);
  expect(stopped.stderr).toMatch(/next 30 minutes.*go on from the 1 /);
  const { requests, result } = run({ pulls, faults: [timeout] });
  expect(requests).toMatchObject([50, 25].map((first) => ({ first, after: stopped.requests[2].after })));
  expect(result).toMatchObject({ pull_requests: 2, revised: 2 });
  expect(run({ pulls }, "--restart").requests).toMatchObject([{ after: null }]);
});

test("says what is wrong", () => {
  const { run } = project();
  expect(run({ loggedOut: true }).stderr).toContain("gh auth login");
  expect(run({ pulls: [] }, "--repo=--web").stderr).toContain("--repo takes owner/name");
  const unknown = {
    body: { data: { repository: null }, errors: [{ message: "Could not resolve to a Repository" }] },
  };
  expect(run({ faults: [unknown] })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Could not resolve"),
  });
});
