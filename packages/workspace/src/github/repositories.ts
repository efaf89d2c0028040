import { findRepo } from "@whytrail/git";
import * as z from "zod/mini";
import { ghJson, type HostAccess, jsonFields } from "./access.ts";
import { remoteUrls } from "./branches.ts";

const ownerSchema = z.object({ login: z.string() });
const repositorySchema = z.object({
  url: z.url(),
  isArchived: z.boolean(),
  viewerPermission: z.nullable(z.string()),
  parent: z.nullable(z.object({ name: z.string(), owner: ownerSchema })),
});

/** `scheme://host/owner/name` or `host:owner/name`. A local path is neither. */
const REMOTE_URL = /^(?:(?!file:)[a-z+]+:\/\/[^/]+\/|[^/:]{2,}:\/?)(\w[\w.-]*\/[\w.-]+?)(?:\.git)?\/?$/i;

export interface Repository extends z.infer<typeof repositorySchema> {
  host: string;
  /** `owner/name`, as it is called today. */
  name: string;
}

export const ownerOf = (name: string): string => name.split("/", 1)[0] ?? "";
export const isSameName = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();

/** The `owner/name` that a branch is pushed to, by the clone's settings. */
export async function pushedName(cwd: string, branch: string): Promise<string | undefined> {
  const urls = await remoteUrls(await findRepo(cwd), branch);
  return urls.map((url) => REMOTE_URL.exec(url)?.[1]).find(Boolean);
}

/** The repository that gh opens pull requests in, and the one that the branch is pushed to: the same, or a fork. */
export async function findBaseAndHead(
  cwd: string,
  branch: string,
  access: HostAccess,
): Promise<{ base: Repository; head: Repository }> {
  const [base, pushed] = await Promise.all([view(cwd, [], access), pushedName(cwd, branch)]);
  // On gh's own host, since the remote's may be an alias of ssh.
  const head =
    !pushed || isSameName(pushed, base.name) ? base : await view(cwd, [`${base.host}/${pushed}`], access);
  return { base, head };
}

async function view(cwd: string, named: string[], access: HostAccess): Promise<Repository> {
  const args = ["repo", "view", ...named, ...jsonFields(repositorySchema)];
  const found = await ghJson(cwd, args, repositorySchema, access);
  const { host, pathname } = new URL(found.url);
  return { ...found, host, name: pathname.slice(1) };
}
