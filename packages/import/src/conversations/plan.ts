import { withHistory } from "@whytrail/capture";
import { commitMessage, type Repo } from "@whytrail/git";
import { type Bug, type Decision, lowerCaseId, type NormalEntry } from "@whytrail/history";
import type { Environment } from "@whytrail/system";
import { readCommit } from "../git/import.ts";
import { type ImportLedger, isCommitForgotten, readImportLedger } from "../git/ledger.ts";
import { refusePartialClone } from "../git/range.ts";
import { latestRevisions } from "../stored.ts";
import type { ImportOptions } from "../types.ts";
import { findMatches } from "./find-matches.ts";
import { listConversations } from "./past-conversation.ts";
import { Quoter } from "./quoter.ts";
import { fromParts, newParts, partsOf, type Reasons, reasonTexts } from "./reasons.ts";
import { readStretches } from "./stretches.ts";

export interface ConversationOptions extends ImportOptions {
  env: Environment;
  /** Keeps what the agent said too, for a model to read. */
  withProse?: boolean | undefined;
}

/** A commit that conversations made, with the reasons that its entry lacks. Everything in it is redacted. */
export interface PlannedCommit extends Reasons {
  commit: string;
  message: string;
  files: string[];
  /** `prose` is empty unless it was asked for, and no model has added to the entry from it yet. */
  conversations: { agent: string; id: string; prose: string }[];
  /** The reasons that its entry has. */
  recorded: string[];
}

export interface ConversationPlan {
  conversations: { found: number; other_projects: number; matched: number };
  /** How many matched commits were left out because their entry was forgotten. */
  forgotten: number;
  /** Newest first. */
  commits: PlannedCommit[];
}

/** Finds what this machine's conversations would add to the commits that HEAD reaches. It stores nothing. */
export function planConversationImport(repo: Repo, options: ConversationOptions): Promise<ConversationPlan> {
  return withHistory(repo, async (context, head) => {
    const { redactor } = context;
    await refusePartialClone(repo);
    const { own, found } = await listConversations(repo, head.oid, options.env);
    const matches = await findMatches(repo, head.oid, own, options.onProgress);
    const ledger = await readImportLedger(
      repo,
      matches.length > 0 ? await options.linkedEntries() : new Map(),
    );
    const order = [...new Set(matches.map(({ commit }) => commit.oid))].reverse();
    const stored = await storedEntriesOf(repo, ledger, order);
    const quoter = new Quoter(
      context,
      ledger,
      [...stored.values()].flatMap(({ entry }) => partsOf(entry)),
    );
    const [planned, forgotten] = [new Map<string, PlannedCommit>(), new Set<string>()];
    let matched = 0;

    for (const [index, past] of own.entries()) {
      options.onProgress?.({ step: "Finding reasons", done: index, total: own.length });
      const its = matches.filter(({ conversation }) => conversation === index);
      if (its.length === 0) continue;
      const conversation = { agent: past.agent, id: past.id };
      let isMatched = false;
      for await (const stretch of readStretches(repo, past, its)) {
        const commit = await readCommit(context, stretch.match.commit.oid);
        if (!commit) continue;
        isMatched = true;
        const message = redactor.text(commitMessage(commit));
        // Read even for a forgotten commit, so that its passages do not go to the next one.
        const { quotes, prose } = quoter.read(stretch, message);
        if (
          isCommitForgotten(ledger, commit) ||
          ledger.forgotten.has(ledger.entryIdByCommit.get(commit.oid) ?? "")
        ) {
          forgotten.add(commit.oid);
          continue;
        }
        const entry = stored.get(commit.oid)?.entry;
        const held = entry ? partsOf(entry) : [];
        const has = (source: string): boolean =>
          held.some((part) => part.source === source && part.conversation?.id === past.id);
        const plan = planned.get(commit.oid) ?? {
          commit: commit.oid,
          message,
          files: stretch.files,
          conversations: [],
          recorded: redactor.value(held.flatMap(reasonTexts)),
          decisions: [],
          bugs: [],
        };
        planned.set(commit.oid, plan);
        if (plan.conversations.some(({ id }) => id === past.id)) continue;
        const said = options.withProse && !has("model") ? prose() : "";
        // A resumed conversation repeats the one before it.
        const isRepeated = plan.conversations.some((other) => other.prose === said);
        plan.conversations.push({ ...conversation, prose: isRepeated ? "" : said });
        if (!has("conversation"))
          addToPlan(
            plan,
            quotes.map((quote) => ({ ...quote, conversation })),
          );
      }
      if (isMatched) matched++;
    }
    return {
      conversations: { found, other_projects: found - own.length, matched },
      forgotten: forgotten.size,
      commits: order.flatMap((oid) => planned.get(oid) ?? []),
    };
  });
}

/** Adds those of `parts` that say something which the commit's message, its entry and the plan do not. */
export function addToPlan(plan: PlannedCommit, parts: readonly (Decision | Bug)[]): void {
  const told = [plan.message, ...knownReasons(plan)];
  Object.assign(plan, fromParts([...partsOf(plan), ...newParts(parts, told)]));
}

export const knownReasons = (plan: PlannedCommit): string[] => [
  ...plan.recorded,
  ...partsOf(plan).flatMap(reasonTexts),
];

/** By commit, the newest revision of its entry. */
export async function storedEntriesOf(
  repo: Repo,
  { entryIdByCommit, forgotten }: ImportLedger,
  commits: readonly string[],
): Promise<Map<string, NormalEntry>> {
  const ids = new Set(commits.map((oid) => entryIdByCommit.get(oid)));
  const byId = await latestRevisions(
    repo,
    (entry) => ids.has(lowerCaseId(entry)) && !forgotten.has(lowerCaseId(entry)),
  );
  return new Map(
    commits.flatMap((oid) => {
      const found = byId.get(entryIdByCommit.get(oid) ?? "");
      return found ? [[oid, found] as const] : [];
    }),
  );
}
