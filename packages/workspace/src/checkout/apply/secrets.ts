import { join } from "node:path";
import { secretsInEnv } from "@whytrail/agents";
import type { Run } from "@whytrail/engine";
import { gitRecords, ObjectReader, type Repo, runGit } from "@whytrail/git";
import { findCredentials } from "@whytrail/redact";
import { decodeLossy, readIfPresent } from "@whytrail/system";
import { readFileContent } from "../file-content.ts";

const MAX_PUSHED_BYTES = 4 * 1024 * 1024;

/** The part of a run that says what a secret is. */
export interface SecretRules {
  home: Pick<Run["home"], "env">;
  roster?: Pick<Run["roster"], "keyVariables">;
  config?: Run["config"];
}

interface File {
  path: string;
  bytes: Buffer;
}

/** A sentence that names the first secret that a commit of these files would add. Undefined when there is none. */
export function secretToCommit(
  rules: SecretRules,
  root: string,
  paths: readonly string[],
): Promise<string | undefined> {
  return firstNewSecret(rules, root, ["HEAD"], async function* () {
    for (const path of paths) {
      const bytes = readFileContent(join(root, path))?.bytes;
      if (bytes) yield { path, bytes };
    }
  });
}

/** The same for a push. It reads every commit that no remote is known to have, since a later one may hide it. */
export async function secretToPush(rules: SecretRules, repo: Repo, ref: string): Promise<string | undefined> {
  // A shallow clone's oldest commits came from a remote, also when no ref says so.
  const shallow = readIfPresent(join(repo.commonDir, "shallow"))?.toString().match(/\w+/g) ?? [];
  // Git leaves out a file of exactly the limit.
  const listing = ["rev-list", "--objects", "--boundary", `--filter=blob:limit=${MAX_PUSHED_BYTES + 1}`];
  const lines = await gitRecords(repo.root, [...listing, ref, "--not", "--remotes", ...shallow, "--"]);
  const published = lines.flatMap((line) => /^-(\w+)$/.exec(line)?.[1] ?? []);
  return firstNewSecret(rules, repo.root, published, async function* (objects) {
    for (const line of lines) {
      const [, oid, path] = /^(\w+) (.+)$/s.exec(line) ?? [];
      const object = oid ? await objects.read(oid) : undefined;
      if (path && object?.type === "blob") yield { path, bytes: object.content };
    }
  });
}

async function firstNewSecret(
  rules: SecretRules,
  root: string,
  known: readonly string[],
  files: (objects: ObjectReader) => AsyncIterable<File>,
): Promise<string | undefined> {
  const secretsIn = secretFinder(rules);
  const objects = new ObjectReader(root);
  /**
   * A secret that a commit already holds is no new leak, such as a test database's password that CI also sets as a
   * variable.
   */
  async function isIn(commit: string, path: string, secret: string): Promise<boolean> {
    const old = await objects.read(`${commit}:${path}`);
    if (old && decodeLossy(old.content).includes(secret)) return true;
    // On stdin, since any user can read a process's arguments. HEAD may have no commit yet.
    const search = ["grep", "--quiet", "--fixed-strings", "--all-match", "-f", "-", commit, "--"];
    const input = secret.replace(/[^\S\n]*\n\s*/g, "\n");
    return (await runGit(root, search, { input, okCodes: [1, 128] })).exitCode === 0;
  }
  try {
    for await (const { path, bytes } of files(objects)) {
      for (const { value, what } of secretsIn(bytes)) {
        let isKnown = false;
        for (const commit of known) isKnown ||= await isIn(commit, path, value);
        if (!isKnown) return `${JSON.stringify(path)} holds ${what}.`;
      }
    }
    return undefined;
  } finally {
    objects.close();
  }
}

/** Agents inherit the environment, and may write a key of it, or one that they have read somewhere, into code. */
function secretFinder({ home, roster, config }: SecretRules) {
  const keys = Object.entries(home.env).flatMap(([name, text]) =>
    secretsInEnv({ [name]: text }, roster?.keyVariables).map((value) => ({
      value,
      what: `the value of ${name} from your environment`,
    })),
  );
  return function* (bytes: Buffer): Generator<{ value: string; what: string }> {
    const text = decodeLossy(bytes);
    yield* keys.filter(({ value }) => bytes.includes(value) || text.includes(value));
    // In an image or an archive, a key's mark turns up by chance.
    for (const { at, value } of text.includes("\0") ? [] : findCredentials(text, config?.redact?.allow)) {
      const line = text.slice(0, at).split("\n").length;
      yield {
        value,
        what: `what looks like a credential on line ${line} (if it is none, list it under redact.allow)`,
      };
    }
  };
}
