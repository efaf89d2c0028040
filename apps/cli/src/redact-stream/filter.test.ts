import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createRedactor } from "@whytrail/redact";
import { caseGenerator, readRows } from "@whytrail/testing";
import { expect, test } from "vitest";
import { redactRecordStream, redactTextStream } from "./filter.ts";

const redactor = createRedactor();
const SMALL = { piece: 2048, margin: 768, held: 1024 * 1024 };

function run(filter, bytes, limits = undefined, chunk = 97) {
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunk) }, (_, at) =>
    bytes.subarray(at * chunk, (at + 1) * chunk),
  );
  return buffer(filter(Readable.from(chunks), redactor, limits));
}

test("a BOM and CRLF come out as they went in", async () => {
  const around = (secret) => Buffer.from(`\ufeffa 缓存\r\npassword=${secret}\r\ncafé`);
  expect(await run(redactTextStream, around("hänter2"), undefined, 1)).toEqual(around("[REDACTED]"));
});

const wide = (text) => Buffer.from(text, "utf16le");
test.each([
  ["a stray byte", [Buffer.from("密码"), Buffer.from([0xff]), Buffer.from("是hunter2\n")]],
  ["a code page", [Buffer.from("fine\npassword=h\xe4nter2\n", "latin1")]],
  ["UTF-16 with no BOM", [wide("password=hunter2\n")]],
  ["UTF-16 after UTF-8", [Buffer.from("fine\n"), wide("password=hunter2\n")]],
  ["UTF-8 after UTF-16", [wide("\ufefffine\n"), Buffer.from("password=hunter22\n")]],
  ["UTF-8 within UTF-16", [wide("\ufefffine\n"), Buffer.from("password=hunter22\n"), wide("fine\n")]],
])("input with %s is refused before any of it is written", async (_, parts) => {
  await expect(redactTextStream(Readable.from(parts), redactor).next()).rejects.toThrow(
    "The input is not UTF-8 text. Save it as UTF-8.",
  );
});

test("a record that is not text is refused", async () => {
  await expect(run(redactRecordStream, wide("password=hunter2\n"))).rejects.toThrow("not UTF-8");
  expect(String(await run(redactRecordStream, Buffer.from(".\0".repeat(20))))).toBe(".\0".repeat(20));
  await expect(run(redactRecordStream, Buffer.from("pwd=h\xe4nter2\0", "latin1"))).rejects.toThrow(
    "not UTF-8",
  );
});

test.each([false, true])("UTF-16 is redacted and stays UTF-16 (big-endian: %s)", async (swap) => {
  const encode = (secret) => {
    const bytes = Buffer.from(`\ufeff${`密码是${secret}。\r\n`.repeat(300)}`, "utf16le");
    return swap ? bytes.swap16() : bytes;
  };
  expect(await run(redactTextStream, encode("hunter2"), SMALL)).toEqual(encode("[REDACTED]"));
});

test("a stream gives the same result in pieces as whole", async () => {
  const generate = caseGenerator(1);
  const rows = readRows("secrets.txt").filter(({ template }) => template.includes("⏎"));
  const input = Array.from(
    { length: 300 },
    (_, at) => `${generate(rows[at % rows.length].template).input}\n\n`,
  ).join("");
  expect(String(await run(redactTextStream, Buffer.from(input), SMALL))).toBe(redactor.text(input));
});

test("records are redacted each by itself, and empty and unfinished ones are kept", async () => {
  const output = await run(
    redactRecordStream,
    Buffer.from("the password is\0hunter2\0\0pwd=hunter2"),
    undefined,
    5,
  );
  expect(String(output)).toBe("the password is\0hunter2\0\0pwd=[REDACTED]");
});

test.each([redactTextStream, redactRecordStream])("%o refuses what it cannot cut", async (filter) => {
  await expect(run(filter, Buffer.alloc(2 * SMALL.held, " "), SMALL, 65536)).rejects.toThrow(/over 1 MB/);
});
