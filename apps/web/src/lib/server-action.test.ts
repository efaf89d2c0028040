import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test, vi } from "vitest";
import { accessCookie } from "../server/access.ts";
import { setLaunch } from "../server/launch.ts";
import { jsonRoute } from "./json-route.ts";
import { performChange } from "./server-action.ts";

// With the gate out of the way, these are the only checks left.
const request = vi.hoisted(() => ({ headers: new Headers() }));
vi.mock("next/headers", () => ({ headers: async () => request.headers }));
vi.mock("next/cache", () => ({ refresh: () => {} }));

const own = {
  host: "127.0.0.1:4949",
  origin: "http://127.0.0.1:4949",
  cookie: accessCookie("token").split(";")[0],
};

test.each([
  ["the dashboard's own page", {}, true, 200],
  ["no cookie", { cookie: "" }, false, 401],
  ["another token's cookie", { cookie: accessCookie("other").split(";")[0] }, false, 401],
  ["another host", { host: "other.invalid", origin: "http://other.invalid" }, false, 401],
  ["another port", { origin: "http://127.0.0.1:3000" }, false, 200],
])("actions and routes check their caller themselves: %s", async (_, difference, mayWrite, readStatus) => {
  setLaunch({ root: tempRepo().dir, token: "token" });
  request.headers = new Headers({ ...own, ...difference });
  const work = vi.fn(async () => "done");
  const { reason } = await performChange(work);
  expect([work.mock.calls.length === 1, reason === undefined]).toEqual([mayWrite, mayWrite]);
  expect((await jsonRoute(work)(new Request(own.origin))).status).toBe(readStatus);
});
