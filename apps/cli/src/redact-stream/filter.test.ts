import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createRedactor } from "@whytrail/redact";
import { caseGenerator, readRows } from "@whytrail/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeBytes, encodeBytes } from "./bytes.ts";
import { filterRecords, filterText } from "./filter.ts";

const redactor = createRedactor();
const SMALL = { piece: 2048, margin: 768, held: 1024 * 1024 };

function run(filter, bytes, limits = undefined, chunk = 97) {
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunk) }, (_, at) =>
    bytes.subarray(at * chunk, (at + 1) * chunk),
  );
  return buffer(filter(Readable.from(chunks), redactor, limits));
}

test("any bytes survive decoding and encoding", () => {
  const part = fc.oneof(fc.uint8Array({ maxLength: 5 }), fc.string({ unit: "binary", maxLength: 3 }));
  fc.assert(
    fc.property(fc.array(part), (parts) => {
      const bytes = Buffer.concat(parts.map((each) => Buffer.from(each)));
      expect(encodeBytes(decodeBytes(bytes))).toEqual(bytes);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("a BOM, CRLF, NUL and invalid UTF-8 come out as they went in", async () => {
  const around = (secret) =>
    Buffer.from(`\xef\xbb\xbfa\xff\xed\xa0\x80\r\npassword=${secret}\r\n\0caf\xe9`, "latin1");
  expect(await run(filterText, around("h\xe4nter2"))).toEqual(around("[REDACTED]"));
});

test.each([false, true])("UTF-16 is redacted and stays UTF-16 (big-endian: %s)", async (swap) => {
  const encode = (secret) => {
    const bytes = Buffer.from(`\ufeff${`密码是${secret}。\r\n`.repeat(300)}`, "utf16le");
    return swap ? bytes.swap16() : bytes;
  };
  expect(await run(filterText, encode("hunter2"), SMALL)).toEqual(encode("[REDACTED]"));
});

test("a stream gives the same result in pieces as whole", async () => {
  const generate = caseGenerator(1);
  const rows = readRows("secrets.txt").filter(({ template }) => template.includes("⏎"));
  const input = Array.from(
    { length: 300 },
    (_, at) => `${generate(rows[at % rows.length].template).input}\n\n`,
  ).join("");
  expect(String(await run(filterText, Buffer.from(input), SMALL))).toBe(redactor.text(input));
});

test("records are redacted each by itself, and empty and unfinished ones are kept", async () => {
  const output = await run(
    filterRecords,
    Buffer.from("the password is\0hunter2\0\0pwd=hunter2"),
    undefined,
    5,
  );
  expect(String(output)).toBe("the password is\0hunter2\0\0pwd=[REDACTED]");
});

test.each([filterText, filterRecords])("%o refuses what it cannot cut", async (filter) => {
  await expect(run(filter, Buffer.alloc(2 * SMALL.held, " "), SMALL, 65536)).rejects.toThrow(/over 1 MB/);
});
