import { createRepo } from "@whytrail/testing";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { cleanMessage, cleanupRulesFor, splitMessageFile } from "./message-cleanup.ts";

const SCISSORS = "------------------------ >8 ------------------------";

test("a message is cleaned as git cleans it", () => {
  const repo = createRepo();
  onTestFinished(() => repo.sandbox.remove());
  const line = fc.constantFrom("", " ", "\r", "words", "words \t\r", "# comment", " # indented", "#");
  const property = fc.property(fc.array(line, { maxLength: 8 }), fc.boolean(), (lines, isEdited) => {
    const file = lines.join("\n");
    const cleanup = cleanupRulesFor(file, isEdited);
    expect(cleanMessage(file, cleanup)).toBe(
      repo.run("git", ["stripspace", ...(isEdited ? ["-s"] : [])], { input: file }).stdout,
    );
    expect(splitMessageFile(file, cleanup).join("")).toBe(file);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  [`a\n# ${SCISSORS}\ndiff\n`, "#", "a\n"],
  [`#1 a\n\n; Please enter\n;\n`, "auto", "#1 a\n"],
  [`#1 a\n; ${SCISSORS}\n@@ diff\n`, "auto", "#1 a\n"],
  ["a\n// note\n\xa0\n", "//", "a\n\xa0\n"],
])("after an editor, %j with %s as the comment sign", (file, sign, message) => {
  expect(cleanMessage(file, cleanupRulesFor(file, true, "default", sign))).toBe(message);
});
