import { expect, test } from "vitest";
import { withTarballAddresses } from "./tarball-addresses.mjs";

test("each locked package gets the address of its tarball, and a link or a given address stays", () => {
  const locked = { version: "1.2.3", integrity: "sha512-x" };
  const packages = {
    "node_modules/a/node_modules/@b/c": locked,
    "node_modules/alias": { ...locked, name: "real" },
    "node_modules/given": { ...locked, resolved: "https://example.org/given.tgz" },
    "node_modules/linked": { resolved: "apps/cli", link: true },
    "apps/cli": { version: "0.0.0" },
  };
  const lockfile = JSON.parse(
    withTarballAddresses(JSON.stringify({ packages }), "https://example.com/npm/\n"),
  );
  expect(Object.values(lockfile.packages).map(({ resolved }) => resolved)).toEqual([
    "https://example.com/npm/@b/c/-/c-1.2.3.tgz",
    "https://example.com/npm/real/-/real-1.2.3.tgz",
    "https://example.org/given.tgz",
    "apps/cli",
    undefined,
  ]);
});
