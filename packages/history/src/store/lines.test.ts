import fc from "fast-check";
import { expect, test } from "vitest";
import { appendLines, recordLines, replayLines, withoutLines } from "./lines.ts";

const records = fc.uniqueArray(fc.nat(12).map((n) => `{"n":${n}}`));
const file = (lines) => appendLines(undefined, lines);

test("appending keeps every byte, and starts on a new line", () => {
  const property = fc.property(fc.uint8Array(), (bytes) => {
    const after = appendLines(Buffer.from(bytes), ['{"new":1}']);
    expect(after.subarray(0, bytes.length)).toEqual(Buffer.from(bytes));
    expect(recordLines(after).at(-1)).toBe('{"new":1}');
  });
  fc.assert(property, { seed: 1 });
});

test("removing a record leaves the bytes of the other lines", () => {
  const content = Buffer.from('\xef\xbb\xbf{"a":1}\r\n\xff not text\n\n{"b":2}\r\n{"c":"\xe9"}', "latin1");
  expect(withoutLines(content, new Set(['{"a":1}', '{"b":2}'])).toString("latin1")).toBe(
    '\xff not text\n\n{"c":"\xe9"}',
  );
});

test("a replay adds what was added and removes what was removed, and nothing else", () => {
  const property = fc.property(records, records, records, (target, before, after) => {
    const kept = target.filter((line) => after.includes(line) || !before.includes(line));
    const added = after.filter((line) => !before.includes(line) && !target.includes(line));
    expect(recordLines(replayLines(file(target), file(before), file(after)))).toEqual([...kept, ...added]);
  });
  fc.assert(property, { seed: 1 });
});
