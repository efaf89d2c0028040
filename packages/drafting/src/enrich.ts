import { existsSync } from "node:fs";
import { type FailureCause, HOW_TO_CONNECT } from "@whytrail/agents";
import { addLateNote, requireInitialised } from "@whytrail/capture";
import { diffText, jsonReply } from "@whytrail/engine";
import type { Repo } from "@whytrail/git";
import { type ContextEntry, readTrailers, statePath } from "@whytrail/history";
import { replaceFile, UserError } from "@whytrail/system";
import {
  type Adviser,
  type AgentChoice,
  askAdviser,
  DIFF_BYTES,
  FATAL_FAILURES,
  findAdviser,
  MAX_FAILURES_IN_A_ROW,
} from "./adviser.ts";
import { inferenceSchema, inferenceToNotes } from "./inference.ts";
import { ENRICHER } from "./prompts/enricher.ts";
import { listRangeCommits, type RangeCommit } from "./range.ts";
import { withoutRepeatedReasons } from "./repeated-reasons.ts";

export interface Enriched {
  commit: string;
  context_id?: string;
  status: "enriched" | "nothing-found" | "already-done" | "no-entry" | "failed" | "not-tried";
  /** How many decisions and bugs were added. */
  added?: number;
  problem?: string;
}

export interface EnrichOptions {
  agent: AgentChoice;
  /** Calls no agent: what would be asked about is `not-tried`. */
  dryRun?: boolean | undefined;
  signal?: AbortSignal | undefined;
  onNotice?: ((text: string) => void) | undefined;
  onCommit?: ((result: Enriched) => void) | undefined;
}

const FORM = jsonReply(inferenceSchema);

/** An answer of "nothing" makes no revision, and is remembered so that it is not paid for twice. */
const nothingFoundMark = (repo: Repo, commit: string): string => statePath(repo, "enriched.v1", commit);

/** Each revision is saved as it arrives, so a cancel, which leaves the rest `not-tried`, loses only the call under way. */
export async function enrichRange(repo: Repo, range: string, options: EnrichOptions): Promise<Enriched[]> {
  const { signal, dryRun } = options;
  await requireInitialised(repo);
  const commits = await listRangeCommits(repo, range);
  const adviser = findAdviser(repo, ENRICHER, options.agent);
  if (!adviser && !dryRun) throw new UserError(`There is no agent. ${HOW_TO_CONNECT}`);
  const results: Enriched[] = [];
  let [failures, hasSent] = [0, false];
  for (const found of commits) {
    const entry = await findEntry(repo, found);
    let result: Enriched = {
      commit: found.commit,
      ...(entry && { context_id: entry.context_id }),
      status: "not-tried",
    };
    if (!entry) result.status = "no-entry";
    else if (hasInference(entry) || existsSync(nothingFoundMark(repo, found.commit)))
      result.status = "already-done";
    else if (adviser && !dryRun && !signal?.aborted && failures < MAX_FAILURES_IN_A_ROW) {
      if (!hasSent) options.onNotice?.(`Sending each commit's redacted diff to ${adviser.agent.name}.`);
      hasSent = true;
      const { failure, ...outcome } = await enrichOne(adviser, found, entry, signal);
      result = { ...result, ...outcome };
      failures = FATAL_FAILURES.includes(failure)
        ? MAX_FAILURES_IN_A_ROW
        : outcome.problem
          ? failures + 1
          : 0;
    }
    results.push(result);
    options.onCommit?.(result);
  }
  return results;
}

async function findEntry(repo: Repo, { commit, message }: RangeCommit): Promise<ContextEntry | undefined> {
  const { getEntry, getStoredEntry } = await loadSearch();
  const named = readTrailers(message).ids.at(-1);
  const stored =
    (await getStoredEntry(repo.root, commit)) ?? (named ? await getStoredEntry(repo.root, named) : undefined);
  return (stored ?? (await getEntry(repo.root, commit, { partial: true })))?.entry;
}

/** Loaded late, so that `commit --no-agent` does without SQLite. */
const loadSearch = () => import("@whytrail/search");

const hasInference = ({ decisions, bugs }: ContextEntry): boolean =>
  [...decisions, ...bugs].some(({ source }) => source === "model");

async function enrichOne(
  adviser: Adviser,
  { commit, message }: RangeCommit,
  { summary, decisions, bugs, changes }: ContextEntry,
  signal: AbortSignal | undefined,
): Promise<Pick<Enriched, "status" | "added" | "problem"> & { failure?: FailureCause | undefined }> {
  const { repo, redactor } = adviser;
  try {
    const diff = await diffText(repo, { commit }, { maxBytes: DIFF_BYTES, redactor });
    if (!diff) return { status: "nothing-found" };
    const recorded = JSON.stringify(redactor.value({ decisions, bugs }));
    const material = { Message: message, "Already recorded": recorded, Diff: diff };
    const topic = { text: summary, files: changes.files };
    const advice = await askAdviser(adviser, { step: "enrich", topic, material, form: FORM }, signal);
    if (!advice.ok) return { status: "failed", problem: advice.reason, failure: advice.failure };
    const notes = inferenceToNotes(withoutRepeatedReasons(advice.value, message, [{ decisions, bugs }]));
    if (notes.length === 0) {
      replaceFile(nothingFoundMark(repo, commit), "");
      return { status: "nothing-found" };
    }
    const { getStoredEntry } = await loadSearch();
    await addLateNote(repo, commit, notes, (key) => getStoredEntry(repo.root, key));
    return { status: "enriched", added: notes.length };
  } catch (error) {
    if (signal?.aborted) return { status: "not-tried" };
    if (!(error instanceof UserError)) throw error;
    return { status: "failed", problem: redactor.text(error.message) };
  }
}
