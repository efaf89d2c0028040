import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { decodeLossy } from "@whytrail/system";
import { stringify } from "smol-toml";
import type { Access } from "../types.ts";
import { ancestors } from "./ancestors.ts";
import { SECRET_FILES, SECRET_FOLDERS } from "./secret-files.ts";

const READ_TOOLS = ["read_file", "list_directory", "glob", "grep_search"];
const EDIT_TOOLS = ["write_file", "replace"];
/** What gemini itself takes from the `.env` of a folder that it does not trust. */
const SIGN_IN = ["GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION"];

const PATH = '"(?:file_path|dir_path)":"(?:|[^"]*[/\\\\])';
export const SEARCH_NOTE =
  "grep_search works here only with names_only set to true. Then read the files that it names.";

function namePattern(name: string): string {
  // Case does not tell files apart on macOS and Windows, and a policy's pattern takes no flags.
  const anyCase = name.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  return anyCase.replaceAll(".", "\\.").replaceAll("/", "[/\\\\]+").replaceAll("*", '[^"/]*');
}

/** No approval mode is read-only when headless: the model can leave plan mode, then run anything. */
export function geminiPolicy(access: Access): string {
  const allowed = access === "write" ? [...READ_TOOLS, ...EDIT_TOOLS] : READ_TOOLS;
  const deny = (argsPattern: string) => ({ toolName: allowed, argsPattern, decision: "deny", priority: 990 });
  return stringify({
    rule: [
      { toolName: "*", decision: "deny", priority: 900 },
      { toolName: allowed, decision: "allow", priority: 950 },
      ...SECRET_FILES.map((name) => deny(`${PATH}${namePattern(name)}[/.]*"`)),
      ...[...SECRET_FOLDERS, ".git"].map((name) => deny(`${PATH}${namePattern(name)}["/\\\\]`)),
      // A search has no path to deny, so it may name files and quote none.
      { toolName: "grep_search", decision: "deny", priority: 960, denyMessage: SEARCH_NOTE },
      { toolName: "grep_search", argsPattern: '"names_only":true', decision: "allow", priority: 970 },
      // gemini hands the pattern to `git grep`, which would take it for an option.
      deny('"pattern":"-'),
    ],
  });
}

function readVariableNames(path: string): string[] {
  try {
    if (!statSync(path).isFile()) return [];
    const assignments = decodeLossy(readFileSync(path)).matchAll(
      /^[^\S\r\n\u2028\u2029]*(?:export\s+)?([\w.-]+)\s*[=:]/gm,
    );
    return [...assignments].map(([, name = ""]) => name);
  } catch {
    return [];
  }
}

export function geminiEnv(cwd: string, env: NodeJS.ProcessEnv): Record<string, string> {
  const users = ancestors(env.HOME || homedir());
  const names = ancestors(cwd)
    .filter((folder) => !users.includes(folder))
    .flatMap((folder) => [join(folder, ".env"), join(folder, ".gemini", ".env")].flatMap(readVariableNames))
    .filter((name) => env[name] === undefined && !SIGN_IN.includes(name));
  return {
    // A project's `.env` could send the user's key to another server. It cannot change a variable that is set.
    ...Object.fromEntries(names.map((name) => [name, ""])),
    // gemini reads its settings before `--skip-trust` takes effect, so it leaves out the project's hooks and
    // commands. Relaunched, it would read them again as trusted.
    GEMINI_CLI_TRUST_WORKSPACE: "false",
    GEMINI_CLI_NO_RELAUNCH: "true",
  };
}
