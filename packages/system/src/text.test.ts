import { expect, test } from "vitest";
import { decodeText, NotText, TextReader } from "./text.ts";

const TEXT = "缓存 café 😀\r\n以上";
const wide = (text) => Buffer.from(text, "utf16le");
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

function byteByByte(bytes) {
  const reader = new TextReader("a.txt");
  const text = Array.from(bytes, (byte) => reader.read(Buffer.from([byte]))).join("");
  return text + reader.read(Buffer.alloc(0), { isLast: true });
}

test.each([
  ["UTF-8", Buffer.from(TEXT), TEXT],
  ["UTF-8 with a BOM", Buffer.from(`\ufeff${TEXT}`), TEXT],
  ["UTF-16", wide(`\ufeff${TEXT}`), TEXT],
  ["big-endian UTF-16", wide(`\ufeff${TEXT}`).swap16(), TEXT],
  ["Punjabi UTF-16, whose letters end in a line feed's byte", wide("\ufeffa ਪੰਜਾਬੀ"), "a ਪੰਜਾਬੀ"],
  ["nothing", Buffer.alloc(0), ""],
])("%s is read, whole or streamed", (_, bytes, text) => {
  expect([decodeText(bytes, "a.txt"), byteByByte(bytes)]).toEqual([text, text]);
});

test.each([
  ["UTF-8 Chinese with one stray byte", join("使用缓存", [0xff], "因为更快")],
  ["Windows-1252", Buffer.from("caf\xe9 au lait", "latin1")],
  ["GBK", Buffer.from([0xd6, 0xd8, 0xb8, 0xb4])],
  ["UTF-16 with no BOM", wide("plain")],
  ["UTF-16 after UTF-8", join("a\n", wide("b\r\n"))],
  ["an even length of UTF-8 after UTF-16", join(wide("\ufeffa\r\n"), "Use B\n")],
  ["an odd length of UTF-8 after UTF-16", join(wide("\ufeffa\r\n"), "Use B.\n")],
  ["UTF-32", Buffer.from([0xff, 0xfe, 0, 0, 0x61, 0, 0, 0])],
  ["half a character", Buffer.from("缓存").subarray(0, 4)],
  ["half a BOM", Buffer.from([0xff])],
])("%s is refused with the file's name", (_, bytes) => {
  const refusal = { file: "a.txt", message: "a.txt is not UTF-8 text. Save it as UTF-8." };
  expect(() => decodeText(bytes, "a.txt")).toThrow(expect.objectContaining(refusal));
  expect(() => byteByByte(bytes)).toThrow(NotText);
});

test("the start of a file may end within a character", () => {
  expect(decodeText(Buffer.from("缓存").subarray(0, 4), "a.txt", { isCut: true })).toBe("缓");
});
