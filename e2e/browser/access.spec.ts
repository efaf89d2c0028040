import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { cookieFrom, send } from "./dashboard.ts";
import { test } from "./fixtures.ts";
import { builtActions, builtPaths } from "./manifests.ts";

const SIGNED_OUT = "This browser is not signed in";
const FOREIGN_HOST = "This address is not allowed";
const FOREIGN_ORIGIN = "This change did not come from the dashboard";

/** With no arguments, an action that is let in fails before it changes anything. */
const callAction = (port: number, { id, path }: { id: string; path: string }, headers: object) =>
  send(port, path, { "next-action": id, "content-type": "text/plain", ...headers }, "POST", "[]");

async function expectRefused(what: string, sending: ReturnType<typeof send>, status: number, why: string) {
  const answer = await sending;
  expect([what, answer.status, answer.body.split(".")[0]]).toEqual([what, status, why]);
}

test("each page, route and stream of the build refuses no token, a foreign Host and a foreign write", async ({
  sample: { port, link, origin },
}) => {
  const cookie = await cookieFrom(link);
  const host = `other.invalid:${port}`;
  const paths = builtPaths();
  expect(paths).toEqual(expect.arrayContaining(["/", "/entries/x", "/api/runs/stream"]));
  for (const path of paths) {
    for (const method of ["GET", "POST", "DELETE"]) {
      const what = `${method} ${path}`;
      await expectRefused(what, send(port, path, { origin }, method), 401, SIGNED_OUT);
      const rebound = { cookie, host, origin: `http://${host}` };
      await expectRefused(what, send(port, path, rebound, method), 403, FOREIGN_HOST);
      if (method === "GET") continue;
      const foreign = { cookie, origin: "http://other.invalid" };
      await expectRefused(what, send(port, path, foreign, method), 403, FOREIGN_ORIGIN);
    }
  }
});

test("each action of the build runs only with the token, on loopback, from the dashboard's own origin", async ({
  sample: { port, link, origin },
}) => {
  const cookie = await cookieFrom(link);
  const host = `other.invalid:${port}`;
  const actions = builtActions();
  expect(actions.map(({ name }) => name)).toContain("startDebugAction");
  for (const action of actions) {
    const call = (headers: object) => callAction(port, action, headers);
    await expectRefused(action.name, call({ origin }), 401, SIGNED_OUT);
    await expectRefused(action.name, call({ cookie, host, origin: `http://${host}` }), 403, FOREIGN_HOST);
    await expectRefused(action.name, call({ cookie }), 403, FOREIGN_ORIGIN);
    for (const other of ["http://other.invalid", `http://127.0.0.1:${port + 1}`, "null"])
      await expectRefused(action.name, call({ cookie, origin: other }), 403, FOREIGN_ORIGIN);
    const { status, body } = await call({ cookie, origin });
    expect([action.name, status, body.includes(SIGNED_OUT)]).toEqual([action.name, 200, false]);
  }
});

test("behind the gate, each page, route and action checks its caller again", async ({ repo, serve }) => {
  // The pages are handed another token than the gate's, so a request that the gate admits is a stranger's to them.
  const preload = join(repo.sandbox.dir, "other-token.cjs");
  writeFileSync(
    preload,
    `let launch;
    Object.defineProperty(globalThis, Symbol.for("whytrail.dashboard"), {
      get: () => launch,
      set: (given) => { launch = { ...given, token: "another" }; },
    });`,
  );
  repo.commit("feat: a private subject");
  const { port, link, origin } = await serve(undefined, {}, preload);
  const cookie = await cookieFrom(link);
  // Next's own error pages read nothing.
  for (const path of builtPaths().filter((path) => !path.startsWith("/_"))) {
    const { body } = await send(port, path, { cookie });
    expect(body, path).toContain(SIGNED_OUT);
    expect(body, path).not.toContain("private subject");
  }
  for (const action of builtActions()) {
    const { body } = await callAction(port, action, { cookie, origin });
    expect(body, action.name).toContain(`"reason":"${SIGNED_OUT}`);
  }
});
