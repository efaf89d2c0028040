import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { RunHome } from "@whytrail/engine";
import { currentBranch, findRepo, type Repo } from "@whytrail/git";
import { CONTEXT_DIR, filesNotCheckedOut, sparseCheckoutAdvice, WORKFLOWS_DIR } from "@whytrail/history";
import { BadArguments, listIfPresent, UserError } from "@whytrail/system";
import { listWorktrees } from "@whytrail/workspace";
import { isWorkflowId } from "../schema.ts";
import { DamagedFile, safePath } from "./files.ts";
import { openWorkflow } from "./store.ts";
import type { Damage, LocatedWorkflow } from "./types.ts";

export class WorkflowNotFound extends UserError {}

export interface FoundWorkflows {
  /** Newest first. */
  found: LocatedWorkflow[];
  damaged: Damage[];
}

export function requireRepo({ repo, cwd }: RunHome): Repo {
  if (repo) return repo;
  throw new UserError(`${cwd} is not in a git repository, and a workflow needs one. Run \`git init\`.`);
}

export function damageOf(id: string, error: unknown): Damage {
  if (error instanceof DamagedFile) return { id, file: error.file, problem: error.message };
  throw error;
}

/** This checkout's workflows, and those that are at home in another worktree: the ones on that worktree's branch. */
export async function findAllWorkflows(repo: Repo): Promise<FoundWorkflows> {
  const own = findInCheckout(repo);
  const found = new Map(own.found.map((one) => [one.workflow.id, one]));
  const damaged = new Map(own.damaged.map((one) => [one.id, one]));
  for (const { other, branch } of await otherCheckouts(repo)) {
    const there = findInCheckout(other);
    for (const one of there.found) {
      if (one.workflow.branch === branch && !damaged.has(one.workflow.id)) found.set(one.workflow.id, one);
    }
    for (const one of there.damaged.filter(({ id }) => !found.has(id) && !damaged.has(id))) {
      damaged.set(one.id, { ...one, problem: `In ${other.root}, ${one.problem}` });
    }
  }
  const newestFirst = (a: LocatedWorkflow, b: LocatedWorkflow) =>
    a.workflow.created_at < b.workflow.created_at ? 1 : -1;
  return { found: [...found.values()].sort(newestFirst), damaged: [...damaged.values()] };
}

function findInCheckout(repo: Repo): FoundWorkflows {
  const result: FoundWorkflows = { found: [], damaged: [] };
  const attempt = (id: string, read: () => void): void => {
    try {
      read();
    } catch (error) {
      result.damaged.push(damageOf(id, error));
    }
  };
  attempt("", () => {
    const hidden = new Set(
      [...filesNotCheckedOut(repo.root, WORKFLOWS_DIR).keys()].map((path) => path.split("/")[2] ?? ""),
    );
    const ids = new Set([...listIfPresent(safePath(repo, WORKFLOWS_DIR)), ...hidden]);
    for (const id of [...ids].filter(isWorkflowId)) {
      attempt(id, () => {
        if (hidden.has(id))
          throw new DamagedFile(
            `${WORKFLOWS_DIR}/${id}`,
            `this sparse checkout leaves it out. ${sparseCheckoutAdvice(CONTEXT_DIR)}`,
          );
        result.found.push(openWorkflow(repo, id));
      });
    }
  });
  return result;
}

async function otherCheckouts(repo: Repo): Promise<{ other: Repo; branch: string }[]> {
  if (listIfPresent(resolve(repo.commonDir, "worktrees")).length === 0) return [];
  const checkouts = (await listWorktrees(repo)).map(async ({ root, branch }) => {
    if (!branch || root === repo.root || !existsSync(resolve(root, WORKFLOWS_DIR))) return [];
    // One that git cannot open any more must not hide the rest.
    const other = await findRepo(root).catch(() => undefined);
    return other?.commonDir === repo.commonDir ? [{ other, branch }] : [];
  });
  return (await Promise.all(checkouts)).flat();
}

/** By its id, or the start of its id or slug. With none: the one on this branch, or the only active one. */
export async function findWorkflow(home: RunHome, id?: string): Promise<LocatedWorkflow> {
  const repo = requireRepo(home);
  const all = await findAllWorkflows(repo);
  return id === undefined ? defaultWorkflow(all, await currentBranch(repo)) : workflowNamed(all, id);
}

function workflowNamed({ found, damaged }: FoundWorkflows, start: string): LocatedWorkflow {
  const wanted = start.trim().normalize().toLowerCase();
  const ids = [...found.map(({ workflow }) => workflow.id), ...damaged.map(({ id }) => id)];
  const slug = (id: string) => id.slice("yyyy-mm-dd-".length);
  const exact = ids.filter((id) => id === wanted || slug(id) === wanted);
  const fits =
    exact.length > 0 ? exact : ids.filter((id) => id.startsWith(wanted) || slug(id).startsWith(wanted));
  if (!wanted || fits.length === 0) {
    throw new WorkflowNotFound(
      `There is no workflow "${start}" here. \`whytrail workflow list\` shows them.`,
    );
  }
  if (fits.length > 1) throw ambiguous(`"${start}" fits`, fits);
  const located = found.find(({ workflow }) => workflow.id === fits[0]);
  if (located) return located;
  throw new UserError(damaged.find(({ id }) => id === fits[0])?.problem ?? "");
}

function defaultWorkflow({ found, damaged }: FoundWorkflows, branch: string | undefined): LocatedWorkflow {
  const active = found.filter(({ workflow }) => workflow.status === "active");
  const isHere = ({ workflow }: LocatedWorkflow) => workflow.branch === branch;
  const here = active.filter(isHere);
  // The damaged one may be the one that was meant.
  if (here.length === 0 && damaged[0]) throw new UserError(damaged[0].problem);
  const candidates = here.length > 0 ? here : active;
  if (candidates.length > 1)
    throw ambiguous(
      "There are",
      candidates.map(({ workflow }) => workflow.id),
    );
  const located = candidates[0] ?? found.find(isHere) ?? found[0];
  if (located) return located;
  throw new WorkflowNotFound('There is no workflow here. Begin one with `whytrail workflow start "<goal>"`.');
}

const ambiguous = (lead: string, ids: readonly string[]): UserError =>
  new BadArguments(
    `${lead} ${ids.length} workflows, such as ${ids.slice(0, 5).join(", ")}. Name one by its id.`,
  );
