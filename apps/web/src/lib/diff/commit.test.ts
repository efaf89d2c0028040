import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { findRepo } from "@whytrail/git";
import { isSecretsFile } from "@whytrail/redact";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { showCommit } from "./commit.ts";

const show = async (dir, sha, page = 1) => showCommit(await findRepo(dir), sha, page);

test.each([
  ...[".env", "api/.env.production", "prod.env", ".envrc", ".npmrc", "certs/tls.key", "id_ed25519"].map(
    (path) => [path, true],
  ),
  ...["k8s/db-secret.yaml", "secrets.prod.json", ".aws/credentials", "x.tfvars", ".context/config.json"].map(
    (path) => [path, true],
  ),
  ...[
    "src/env.ts",
    "src/secrets.ts",
    "import.meta.env.ts",
    "id_rsa.pub",
    ".environment/a.ts",
    "docs/secretary.json",
  ].map((path) => [path, false]),
])("%s holds secrets: %s", (path, expected) => {
  expect(isSecretsFile(path)).toBe(expected);
});

test("numbers both sides of each hunk, and leaves the history files out", async () => {
  const repo = tempRepo();
  const lines = Array.from({ length: 20 }, (_, at) => `line ${at + 1}`);
  repo.commit("one", { "a.txt": lines.join("\n") });
  const changed = ["new", ...lines.with(19, "end")].join("\n");
  const sha = repo.commit("two\n\nbody", { "a.txt": changed, ".context/history/commits.jsonl": "{}\n" });
  const { message, files } = await show(repo.dir, sha);
  expect(message).toBe("two\n\nbody");
  expect(files.items.map(({ path }) => path)).toEqual(["a.txt"]);
  expect(files.items[0].hunks[0][0]).toEqual({ kind: "added", text: "new", newLine: 1 });
  expect(files.items[0].hunks[1].slice(-3)).toEqual([
    { kind: "context", text: "line 19", oldLine: 19, newLine: 20 },
    { kind: "removed", text: "line 20", oldLine: 20 },
    { kind: "added", text: "end", newLine: 21 },
  ]);
});

test("applies the project's literals to the message, paths and lines, and follows a renamed .env", async () => {
  const repo = tempRepo();
  const values = "A=first-value\nB=second-value\nC=third-value\n";
  repo.commit("one", { ".env": values, ".context/config.json": '{"redact":{"deny":["bluebird"]}}' });
  repo.git("mv", ".env", "settings.txt");
  const sha = repo.commit("add bluebird", {
    "settings.txt": `${values}D=4\n`,
    "bluebird/a.txt": "bluebird\n",
  });
  const shown = await show(repo.dir, sha);
  expect(shown.files.total).toBe(2);
  expect(JSON.stringify(shown)).not.toMatch(/bluebird|-value/);
});

test("shows no lines of a file that is not UTF-8", async () => {
  const repo = tempRepo();
  const sha = repo.commit("add", { "a.txt": Buffer.from("\xc3\xdc\xc2\xeb\xca\xc7hunter2\n", "latin1") });
  expect((await show(repo.dir, sha)).files.items).toMatchObject([{ withheld: "encoding", hunks: [] }]);
});

test("shows no lines of UTF-16, even when git is told to", async () => {
  const repo = tempRepo();
  const sha = repo.commit("one", {
    ".gitattributes": "*.ps1 diff\n",
    "a.ps1": Buffer.from("$a = 1\n", "utf16le"),
  });
  expect((await show(repo.dir, sha)).files.items[1]).toMatchObject({ withheld: "binary", hunks: [] });
});

test("pages the files, and marks one that is too long", async () => {
  const repo = tempRepo();
  const many = Object.fromEntries(Array.from({ length: 21 }, (_, at) => [`f${at + 10}.txt`, "x\n"]));
  const sha = repo.commit("many", { ...many, "z.txt": "a long line of text\n".repeat(10_000) });
  const { files } = await show(repo.dir, sha, 7);
  expect(files).toMatchObject({
    page: 2,
    total: 22,
    items: [{ path: "f30.txt" }, { path: "z.txt", partial: true }],
  });
});

test("has no commit for an id that is none, and no diff at the edge of a shallow clone", async () => {
  const repo = tempRepo();
  repo.commit("one", { "a.txt": "1\n" });
  const sha = repo.commit("two", { "b.txt": "2\n" });
  for (const id of ["", "HEAD", "--all", "0".repeat(40), repo.git("rev-parse", "HEAD:a.txt")]) {
    expect(await show(repo.dir, id)).toBeUndefined();
  }
  const clone = join(repo.sandbox.dir, "clone");
  repo.git("clone", "-q", "--depth=1", pathToFileURL(repo.dir).href, clone);
  expect(await show(clone, sha)).toEqual({ message: "two", files: undefined });
});
