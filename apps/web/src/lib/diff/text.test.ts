import { expect, test } from "vitest";
import { parseDiffText } from "./text.ts";

const parse = (...lines: string[]) => parseDiffText(lines.join("\n"));

test("lines are numbered, and those that look like headers stay lines", () => {
  const { files } = parse(
    ...["diff --git a/my b/x.sql b/my b/x.sql", "--- a/my b/x.sql", "+++ b/my b/x.sql"],
    ...["@@ -7,2 +9,2 @@", " [kept]", "--- a comment", "+diff --git a/y b/y"],
  );
  expect(files.map(({ file }) => file.path)).toEqual(["my b/x.sql"]);
  expect(files[0].file.hunks).toEqual([
    [
      { kind: "context", text: "[kept]", oldLine: 7, newLine: 9 },
      { kind: "removed", text: "-- a comment", oldLine: 8 },
      { kind: "added", text: "diff --git a/y b/y", newLine: 10 },
    ],
  ]);
});

test("renames, modes, and what was withheld or cut are kept", () => {
  expect(
    parse(
      ...["diff --git a/.env b/.env", "new file", "[Withheld: it is a file of secrets.]"],
      ...[
        "diff --git a/a b/longer",
        "rename from a",
        "rename to longer",
        "old mode 100644",
        "new mode 100755",
      ],
      "[Cut: changed files that did not fit (2): b, c]",
    ),
  ).toMatchObject({
    files: [
      { file: { path: ".env", status: "added" }, note: "Withheld: it is a file of secrets." },
      { file: { path: "longer", oldPath: "a", modeChange: { from: "100644", to: "100755" } } },
    ],
    notes: ["Cut: changed files that did not fit (2): b, c"],
  });
});
