import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { cookieFrom, type Dashboard, send } from "./dashboard.ts";
import { test } from "./fixtures.ts";

/** The addresses that listen on a port, from the kernel's table of sockets. */
function listeners(port: number) {
  const hex = port.toString(16).toUpperCase().padStart(4, "0");
  const table = ["/proc/net/tcp", "/proc/net/tcp6"]
    .filter(existsSync)
    .map((path) => readFileSync(path, "utf8"));
  return table.join().match(new RegExp(`\\w+(?=:${hex} \\w+:0000 0A)`, "g"));
}

async function expectPortFreedBy(signal: NodeJS.Signals, dashboard: Dashboard) {
  await send(dashboard.port, "/api/revision", { cookie: await cookieFrom(dashboard.link) });
  await dashboard.stop(signal);
  const successor = createServer().listen(dashboard.port, "127.0.0.1");
  await once(successor, "listening");
  expect(successor.address(), signal).toMatchObject({ port: dashboard.port });
  successor.close();
}

test("prints only its link, takes the next free port of 127.0.0.1, keeps the token, and ends on a signal", async ({
  repo,
  serve,
}) => {
  const first = await serve(["--no-open"]);
  const second = await serve(["--no-open"], { HOSTNAME: "127.0.0.2" });
  if (process.platform === "linux") expect(listeners(second.port)).toEqual(["0100007F"]);
  expect(second.port).toBeGreaterThan(first.port);
  expect((await send(second.port, "/api/revision", { cookie: await cookieFrom(first.link) })).status).toBe(
    200,
  );
  expect(second.output.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]{43}\n$/);

  const busy = repo.whytrail(["dashboard", "--no-open", "--port", String(first.port)]);
  expect(busy).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining(`Port ${first.port} is already in use`),
  });
  await expectPortFreedBy("SIGINT", first);
  await expectPortFreedBy("SIGTERM", second);
  if (process.platform === "win32") return;
  expect(statSync(join(repo.sandbox.env.XDG_CONFIG_HOME, "whytrail/dashboard-token.json")).mode & 0o777).toBe(
    0o600,
  );
});

test("says what is wrong outside a repository, with a broken config and with a wrong port", ({ repo }) => {
  const dashboard = (args: string[], cwd?: string) =>
    repo.whytrail(["dashboard", "--no-open", ...args], { cwd });
  const failure = (status: number, text: string) => ({
    status,
    stdout: "",
    stderr: expect.stringContaining(text),
  });
  expect(dashboard([], repo.sandbox.env.HOME)).toEqual(failure(1, "not in a git repository"));
  expect(dashboard(["--port", "70000"])).toEqual(failure(2, "whole number"));
  repo.write({ ".context/config.json": "{ nope" });
  expect(dashboard([])).toEqual(failure(1, ".context/config.json"));
});

test("gives the browser a link that works once, never the token; no browser is no failure", async ({
  repo,
  serve,
}) => {
  test.skip(process.platform === "win32", "The stand-in browser is a shell script");
  const browser = join(repo.sandbox.dir, "browser");
  writeFileSync(browser, '#!/bin/sh\necho "$1" > "$0.tmp" && mv "$0.tmp" "$0.opened"\n');
  chmodSync(browser, 0o755);
  const dashboard = await serve(["--port", "0"], { BROWSER: browser });
  await expect.poll(() => existsSync(`${browser}.opened`)).toBe(true);
  const { search } = new URL(readFileSync(`${browser}.opened`, "utf8"));
  expect(dashboard.link).not.toContain(search);
  expect((await send(dashboard.port, `/${search}`)).status).toBe(303);
  expect((await send(dashboard.port, `/${search}`)).status).toBe(401);

  const without = await serve(["--port", "0"], { BROWSER: `${browser}-missing` });
  await expect.poll(() => without.output.stderr).toContain("Could not open a browser");
  expect((await send(without.port, "/api/revision", { cookie: await cookieFrom(without.link) })).status).toBe(
    200,
  );
  await expectPortFreedBy("SIGKILL", without);
});
