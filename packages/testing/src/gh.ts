import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Sandbox, TestRepo } from "./repo.ts";

const GH = fileURLToPath(new URL("./gh.cjs", import.meta.url));

/** Records use gh's own field names. What they leave out gets a default. */
export interface GhScript {
  loggedOut?: boolean;
  /** The host answers 401. */
  badToken?: boolean;
  repo?: Record<string, unknown>;
  issues?: ({ number: number } & Record<string, unknown>)[];
  pulls?: ({ number: number } & Record<string, unknown>)[];
  /** What a command such as "pr create" fails with. */
  fail?: Record<string, string>;
  /** For GraphQL: the most in a page, and an answer for each of the next requests. */
  pageSize?: number;
  faults?: unknown[];
}

/** Puts a scripted gh first on the sandbox's PATH. It serves github.example/acme/shop, and opens no connection. */
export function scriptGh(sandbox: Sandbox, script: GhScript = {}) {
  const bin = join(sandbox.dir, "gh-bin");
  const file = join(bin, "script.json");
  mkdirSync(bin, { recursive: true });
  writeFileSync(join(bin, "gh"), `#!/bin/sh\nexec "${process.execPath}" "${GH}" "${file}" "$@"\n`, {
    mode: 0o755,
  });
  writeFileSync(join(bin, "gh.cmd"), `@"${process.execPath}" "${GH}" "${file}" %*\r\n`);
  writeFileSync(file, JSON.stringify(script));
  for (const log of ["log", "calls"]) writeFileSync(`${file}.${log}`, "");
  if (!sandbox.env.PATH?.startsWith(bin)) sandbox.env.PATH = `${bin}${delimiter}${sandbox.env.PATH}`;
  const logged = <T>(log: string): T[] =>
    readFileSync(`${file}.${log}`, "utf8")
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return {
    /** The arguments of each call. */
    calls: () => logged<string[]>("calls"),
    /** The variables of each GraphQL request. */
    requests: () => logged<Record<string, unknown>>("log"),
    /** Those of the script, then those that were opened. */
    pulls: () => (JSON.parse(readFileSync(file, "utf8")) as GhScript).pulls ?? [],
  };
}

/** Adds a local bare repository as `origin`, pushes the current branch to it, and gives its path. */
export function addRemote(repo: TestRepo): string {
  const remote = join(repo.sandbox.dir, "remote.git");
  repo.git("init", "-q", "--bare", remote);
  repo.git("remote", "add", "origin", remote);
  repo.git("push", "-q", "-u", "origin", "HEAD");
  return remote;
}
