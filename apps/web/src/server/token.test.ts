import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { Tickets } from "./tickets.ts";
import { tokenPath, userToken } from "./token.ts";

const shipped = readFileSync(new URL("fixtures/dashboard-token-v1.json", import.meta.url), "utf8");

function tokenFile(content) {
  const repo = tempRepo();
  repo.write({ "token.json": content });
  return join(repo.dir, "token.json");
}

test.each([shipped, `\ufeff${shipped.trim()}\r\n`])(
  "reads version 1, and takes away others' right to read it",
  (content) => {
    const path = tokenFile(content);
    expect(userToken(path)).toBe("x".repeat(43));
    if (process.platform !== "win32") expect(statSync(path).mode & 0o777).toBe(0o600);
  },
);

test.each(["", "{", '{"version":1,"token":""}', '{"version":1,"token":"short"}'])(
  "replaces %j, and then keeps to the new token",
  (content) => {
    const path = tokenFile(content);
    const token = userToken(path);
    expect(token).toMatch(/^[\w-]{43}$/);
    expect(userToken(path)).toBe(token);
  },
);

test("says what to do when the folder cannot be made", () => {
  expect(() => userToken(join(tokenFile(""), "token.json"))).toThrow(
    /Cannot keep the dashboard's token.*XDG_CONFIG_HOME/,
  );
});

test.each([undefined, "", "relative"])("XDG_CONFIG_HOME of %j means ~/.config", (value) => {
  expect(tokenPath({ XDG_CONFIG_HOME: value })).toBe(
    join(homedir(), ".config/whytrail/dashboard-token.json"),
  );
});

test("a ticket works once, for two minutes", () => {
  const tickets = new Tickets();
  const [used, late] = [tickets.issue(0), tickets.issue(0)];
  const tries = [
    tickets.redeem("", 1),
    tickets.redeem(used, 1),
    tickets.redeem(used, 2),
    tickets.redeem(late, 120_000),
  ];
  expect(tries).toEqual([false, true, false, false]);
});
