import { randomBytes } from "node:crypto";
import { chmodSync, linkSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  decodeText,
  errorCode,
  errorMessage,
  readIfPresent,
  replaceFile,
  UserError,
  userConfigFolder,
} from "@whytrail/system";
import * as z from "zod/mini";

const OWNER_ONLY = 0o600;
const tokenFileSchema = z.object({ token: z.string().check(z.regex(/^[\w-]{43,}$/)) });

export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

export function tokenPath(env: Record<string, string | undefined> = process.env): string {
  return join(userConfigFolder(env), "dashboard-token.json");
}

/** The user's token, made on first use, and made anew when its file is damaged. */
export function userToken(path = tokenPath()): string {
  try {
    const token = readToken(path) ?? createToken(path);
    if ((statSync(path).mode & 0o777) !== OWNER_ONLY) chmodSync(path, OWNER_ONLY);
    return token;
  } catch (error) {
    throw new UserError(
      `Cannot keep the dashboard's token in ${path} (${errorCode(error) ?? errorMessage(error)}). ` +
        "Make that folder writable, or set XDG_CONFIG_HOME to one that is.",
    );
  }
}

function readToken(path: string): string | undefined {
  const bytes = readIfPresent(path);
  try {
    return bytes && tokenFileSchema.parse(JSON.parse(decodeText(bytes, path))).token;
  } catch {
    return undefined;
  }
}

function createToken(path: string): string {
  const token = newSecret();
  const content = `${JSON.stringify({ version: 1, token })}\n`;
  const draft = `${path}.${process.pid}.new`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, content, { mode: OWNER_ONLY });
    // A link fails where a rename would overwrite, so two first starts agree on one token.
    linkSync(draft, path);
  } catch {
    const winner = readToken(path);
    if (winner) return winner;
    replaceFile(path, content, OWNER_ONLY);
  } finally {
    rmSync(draft, { force: true });
  }
  return token;
}
