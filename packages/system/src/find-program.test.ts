import { expect, test } from "vitest";
import { withExtensions } from "./find-program.ts";

test("a name gets Windows's extensions, unless it has one", () => {
  expect(withExtensions("a.b", ".EXE;.CMD")).toEqual(["a.b.exe", "a.b.cmd"]);
  expect(withExtensions("a.CMD")).toEqual(["a.CMD"]);
});
