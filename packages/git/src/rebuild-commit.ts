import { type Commit, commitHeader, parseCommit, unsignedCommit } from "./commit.ts";
import type { ObjectStore } from "./object-store.ts";
import { git } from "./run.ts";
import { readSigner, type Signer } from "./signer.ts";

const SIGNING_TIMEOUT_MS = 120_000;

export async function loadCommit(store: ObjectStore, oid: string): Promise<Commit> {
  return parseCommit(oid, await store.read(oid));
}

/**
 * Stores an edited copy of a commit, and returns its id. A signed commit is signed again by the same key, or
 * this throws.
 */
export async function rebuildCommit(store: ObjectStore, edited: Commit): Promise<string> {
  if (!edited.signature) return store.add("commit", unsignedCommit(edited));
  const signer = readSigner(edited.signature);
  if (signer) {
    store.save();
    for (const key of await keysToTry(store.cwd, signer)) {
      const signed = await sign(store, edited, { ...signer, key }).catch(() => undefined);
      const isSameKey = signed?.signature && readSigner(signed.signature)?.key === signer.key;
      if (signed && isSameKey && unsignedCommit(signed).equals(unsignedCommit(edited))) return signed.oid;
    }
  }
  throw new Error("it cannot be signed again with the same key");
}

/** Values for `commit-tree -S`, in order. An empty string means the configured key. */
async function keysToTry(cwd: string, { format, key }: Signer): Promise<string[]> {
  if (format === "openpgp") return [key];
  // An SSH public key signs only through an agent, so the configured key file is tried first.
  if (format === "ssh") return ["", key];
  // gitsign would open a browser to get another certificate.
  const program = await git(cwd, ["config", "gpg.x509.program"], { okCodes: [1] });
  return program.includes("gitsign") ? [] : [""];
}

async function sign(store: ObjectStore, commit: Commit, { format, key }: Signer): Promise<Commit> {
  const encoding = commitHeader(commit, "encoding") ?? "UTF-8";
  const settings = ["-c", `gpg.format=${format}`, "-c", `i18n.commitEncoding=${encoding}`];
  const parents = commit.parents.flatMap((parent) => ["-p", parent]);
  const oid = await git(store.cwd, [...settings, "commit-tree", `-S${key}`, ...parents, commit.tree], {
    input: Buffer.from(commit.rawMessage, "latin1"),
    env: { ...identityEnv(commit, "author"), ...identityEnv(commit, "committer") },
    timeoutMs: SIGNING_TIMEOUT_MS,
  });
  return loadCommit(store, oid);
}

function identityEnv(commit: Commit, role: "author" | "committer"): Record<string, string> {
  const header = Buffer.from(commitHeader(commit, role) ?? "", "latin1").toString();
  const [, name = "", email = "", date = ""] = /^([^<]*) <([^>]*)> (.*)$/.exec(header) ?? [];
  const prefix = `GIT_${role.toUpperCase()}`;
  return { [`${prefix}_NAME`]: name, [`${prefix}_EMAIL`]: email, [`${prefix}_DATE`]: `@${date}` };
}
