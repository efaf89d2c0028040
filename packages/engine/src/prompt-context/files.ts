import { existsSync } from "node:fs";
import { open, realpath, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { readNotCheckedOut } from "@whytrail/history";
import { isSecretsFile, type Redacted, type Redactor, redactLines } from "@whytrail/redact";
import { errorCode, pathWithin, tryDecodeText } from "@whytrail/system";

const REASONS = {
  secrets: "it is a file of secrets",
  binary: "it is binary",
  encoding: "it is not UTF-8 text. Save it as UTF-8",
  missing: "there is no such file",
  outside: "it is outside the project's folder",
  unreadable: "it is not a file that can be read",
} as const;

export type WithheldReason = keyof typeof REASONS;

export interface Shareable {
  /** Line n is the file's line n. A last line in brackets says what was cut, or why there is nothing. */
  text: Redacted<string>;
  withheld?: WithheldReason;
  cut: boolean;
}

/** Read past the limit, so that a secret which straddles the cut is still recognised and redacted. */
const BYTES_AHEAD = 64 * 1024;

export const withheldText = (why: WithheldReason): string => `[Withheld: ${REASONS[why]}.]`;

/** A file under `root`, fit to go into a prompt. */
export async function readShareable(
  root: string,
  path: string,
  redactor: Redactor,
  { maxBytes }: { maxBytes: number },
): Promise<Shareable> {
  const read = await readInside(root, path, maxBytes + BYTES_AHEAD).catch(
    (error: unknown): WithheldReason => {
      if (!errorCode(error)) throw error;
      return ["ENOENT", "ENOTDIR"].includes(errorCode(error) ?? "") ? "missing" : "unreadable";
    },
  );
  if (typeof read === "string")
    return { text: redactor.text(withheldText(read)), withheld: read, cut: false };
  const whole = redactLines(read.text.replaceAll("\r\n", "\n"), redactor).join("\n");
  const kept = firstBytesOfText(whole, maxBytes);
  const cut = read.hasMore || kept !== whole;
  const note = `\n[Cut after line ${kept.split("\n").length}: the file is over ${maxBytes} bytes.]`;
  // Redacting it again could join lines, and all of it but the note comes from the redactor.
  return { text: (cut ? kept + note : kept) as Redacted<string>, cut };
}

/** The start of a text that fits `maxBytes`: whole lines, unless the first is too long. */
export function firstBytesOfText(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const start = new StringDecoder().write(Buffer.from(text).subarray(0, Math.max(0, maxBytes)));
  return start.includes("\n") ? start.slice(0, start.lastIndexOf("\n")) : start;
}

function asText(start: Buffer, hasMore: boolean): WithheldReason | { text: string; hasMore: boolean } {
  const text = tryDecodeText(start, { isCut: hasMore });
  if (text !== undefined) return { text, hasMore };
  return start.includes(0) ? "binary" : "encoding";
}

async function readInside(
  root: string,
  path: string,
  length: number,
): Promise<WithheldReason | { text: string; hasMore: boolean }> {
  const [asked, realRoot] = [resolve(root, path), await realpath(root)];
  const named = pathWithin(root, asked) ?? pathWithin(realRoot, asked);
  if (named === undefined) return "outside";
  const hidden =
    isSecretsFile(named) || existsSync(asked) || named.includes("\0")
      ? undefined
      : readNotCheckedOut(root, named);
  if (hidden) return asText(hidden.subarray(0, length), hidden.length > length);
  const real = await realpath(asked);
  const target = pathWithin(realRoot, real);
  if (target === undefined) return "outside";
  // A git directory holds credentials in its config, and the state of runs.
  if ([named, target].some((name) => isSecretsFile(name) || /(^|\/)\.git(\/|$)/i.test(name)))
    return "secrets";
  const stats = await stat(real);
  if (!stats.isFile()) return "unreadable";
  const file = await open(real);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(Math.min(stats.size, length)));
    return asText(buffer.subarray(0, bytesRead), stats.size > length);
  } finally {
    await file.close();
  }
}
