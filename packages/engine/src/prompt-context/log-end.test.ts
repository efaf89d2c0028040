import { Readable } from "node:stream";
import { createRedactor } from "@whytrail/redact";
import { expect, test } from "vitest";
import { endOfStream } from "./log-end.ts";

const TOKEN = `ghp_${"aB3dE6gH9".repeat(4)}`;
const ENCODINGS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark": (text) => Buffer.from(`\uFEFF${text}`),
  "UTF-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "big-endian UTF-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
};

function read(bytes: Buffer) {
  const chunks = [bytes.subarray(0, 1)];
  for (let at = 1; at < bytes.length; at += 4099) chunks.push(bytes.subarray(at, at + 4099));
  return endOfStream(Readable.from(chunks), createRedactor(), 1000);
}

test.each(Object.entries(ENCODINGS))("a piped log in %s keeps its last whole lines", async (_, encode) => {
  const end = `\x1b[31m失败\x1b[0m with ${TOKEN}\r\n`;
  const short = await read(encode(end));
  expect(short).toEqual({ text: expect.stringMatching(/^失败 with \[.*\]\n$/), isCut: false });
  const long = await read(encode(`start\r\n${"通过 ok\r\n".repeat(20_000)}${end}`));
  expect(long.isCut).toBe(true);
  expect(long.text.replaceAll("通过 ok\n", "")).toBe(short.text);
  expect(Buffer.byteLength(long.text)).toBeGreaterThan(900);
  expect(Buffer.byteLength(long.text)).toBeLessThanOrEqual(1000);
});
