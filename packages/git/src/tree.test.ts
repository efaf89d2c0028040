import { tempRepo } from "@whytrail/testing/vitest";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { ObjectReader } from "./object-reader.ts";
import { ObjectStore } from "./object-store.ts";
import { diffFolder, editTree, FILE_MODE } from "./tree.ts";

function open(format) {
  const repo = tempRepo([`--object-format=${format}`]);
  const reader = new ObjectReader(repo.dir);
  onTestFinished(() => reader.close());
  const empty = repo.git("write-tree");
  return { repo, empty, store: new ObjectStore(repo.dir, reader, empty) };
}

// Git sorts a folder as if its name ended in "/", which falls between these.
const path = fc.constantFrom("h/a.b", "h/a/x", "h/a-b", "h/a0", "h/a/y/z", "h/名", "h.b", "h0/x", "g");
const edits = fc.array(fc.tuple(path, fc.option(fc.string({ maxLength: 3 }), { freq: 2 })), { maxLength: 6 });

test.each(["sha1", "sha256"])("edited %s trees are the ones that git writes", async (format) => {
  const { repo, empty, store } = open(format);
  let tree = empty;
  const property = fc.asyncProperty(edits, async (list) => {
    const blob = (text) => ({ mode: FILE_MODE, oid: store.add("blob", Buffer.from(text)) });
    const changes = new Map(list.map(([name, text]) => [name, text === null ? undefined : blob(text)]));
    const edited = await editTree(store, tree, changes);
    store.save();
    const rows = [...changes].map(([name, entry]) => `${entry?.mode ?? 0} ${entry?.oid ?? empty}\t${name}\0`);
    repo.run("git", ["update-index", "-z", "--index-info"], { input: rows.join("") });
    expect(edited).toBe(repo.git("write-tree"));
    const differing = repo
      .git("diff-tree", "-r", "-z", "--name-only", tree, edited, "--", "h")
      .split("\0")
      .filter(Boolean);
    expect((await diffFolder(store, "h", tree, edited)).map((change) => change.path)).toEqual(differing);
    tree = edited;
  });
  await fc.assert(property, { seed: 1, numRuns: 40, endOnFailure: true });
});

test("a file is never joined by a folder of its name", async () => {
  const { empty, store } = open("sha1");
  const file = { mode: FILE_MODE, oid: store.add("blob", Buffer.from("x")) };
  const tree = await editTree(store, empty, new Map([["a", file]]));
  await expect(editTree(store, tree, new Map([["a/b", file]]))).rejects.toThrow("a is in the way");
});

test.each([0, 15, 16, 65_535, 65_536, 131_070, 300_000])("a blob of %i bytes is saved whole", (size) => {
  const { repo, store } = open("sha1");
  const content = "é".repeat(size >> 1).padEnd((size >> 1) + (size & 1), "x");
  const oid = store.add("blob", Buffer.from(content));
  store.save();
  expect(repo.git("cat-file", "blob", oid) === content).toBe(true);
});
