import { tempRepo } from "@whytrail/testing/vitest";
import { expect, it } from "vitest";
import { readDiff } from "./read.ts";
import { readDiffs } from "./read-many.ts";

it("gives for each commit what reading it alone gives, also past a file that git cannot load", async () => {
  const repo = tempRepo();
  const oids = [
    repo.commit("first", { "a.txt": "one\n", "odd name/é.txt": "no newline" }),
    repo.commit("empty"),
    repo.commit("huge", { "big.txt": "line\n".repeat(1_000_000), "z.txt": "z\n" }),
    repo.commit("left out", { "left/out": "x", leftover: "y" }),
    repo.commit("skipped", { "skip.txt": "line\n".repeat(100_000), "z.txt": "y\n" }),
    repo.commit("last", { "a.txt": "two\n/\n", "b.bin": Buffer.from([0, 1]) }),
  ];
  const settings = () => ({ context: 0, exclude: ["left/"], skip: ({ path }) => path === "skip.txt" });
  const commits = oids.map((oid, at) => ({ oid, parent: oids[at - 1] }));
  const seen: string[] = [];
  for await (const [{ oid, parent }, diff] of readDiffs(repo.dir, commits, settings)) {
    expect(diff).toEqual(await readDiff(repo.dir, { ...settings(), parent, commit: oid }));
    seen.push(oid);
  }
  expect(seen).toEqual(oids);
});
