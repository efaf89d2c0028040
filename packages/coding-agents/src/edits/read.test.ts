import { expect, test } from "vitest";
import { readEdits } from "./read.ts";

const TEXT = "f() {\n  x\n}\ng() {\n  x\n}\n";
const patch = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
const update = (...lines) => patch("*** Update File: a", ...lines);
const step = (old_string, new_string) => ({ old_string, new_string });

test.each([
  [{ file_path: "a", content: "y\r\n" }, "y\n"],
  [{ path: "/w/a", file_text: "" }, ""],
  [{ path: "a", old_str: "g()", new_str: "$&()" }, TEXT.replace("g", "$$&")],
  [{ filePath: "a", oldString: "x", newString: "y", replaceAll: true }, TEXT.replaceAll("x", "y")],
  [{ file_path: "a", edits: [step("f()", "h()"), step("h() {\n  x", "i() {")] }, "i() {\n}\ng() {\n  x\n}\n"],
  [{ file_path: "a", ...step("g() {\nx\n}", "h") }, "f() {\n  x\n}\nh\n"],
  [{ file_path: "a", ...step("x", "twice there") }, undefined],
  [{ file_path: "a", ...step("not there", "y") }, undefined],
  [{ path: "a", command: "view" }, undefined],
  [{ command: update("@@ g() {", "-  x", "+  y") }, "f() {\n  x\n}\ng() {\n  y\n}\n"],
  [{ patchText: update("*** Move to: b", "@@", " f() {", "-x", "@@", "+z") }, "f() {\n}\ng() {\n  x\n}\nz\n"],
  [update("@@", "-not there"), undefined],
  [patch("*** Add File: a", "+one", "+"), "one\n\n"],
  [patch("*** Delete File: a"), null],
])("%j leaves %j", (input, after) => {
  expect(readEdits(input, "/w").map(({ path, apply }) => [path, apply(TEXT)])).toEqual([["/w/a", after]]);
});

test("a patch may edit several files, a notebook's cell is replaced, and anything else is no edit", () => {
  const paths = (input) => readEdits(input, "/w").map(({ path }) => path);
  expect(paths(patch("*** Add File: b/c", "+x", "*** Delete File: /d"))).toEqual(["/w/b/c", "/d"]);
  expect([null, 7, "{", [], { path: 7 }, { command: "ls" }].flatMap(paths)).toEqual([]);
  const [cell] = readEdits({ notebook_path: "a", cell_id: "one", new_source: "x\ny" }, "/w");
  const after = cell.apply(JSON.stringify({ cells: [{ id: "one", source: ["z"] }] }));
  expect([JSON.parse(after), cell.apply("{")]).toEqual([
    { cells: [{ id: "one", source: ["x\n", "y"] }] },
    undefined,
  ]);
});
