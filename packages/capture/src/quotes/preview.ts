import { git, ObjectReader, type Repo } from "@whytrail/git";
import { configOrSalvaged } from "@whytrail/history";
import { createRedactor } from "@whytrail/redact";
import { type Environment, errorMessage, UserError } from "@whytrail/system";
import { uncommittedFiles } from "../notes/git/changed-files.ts";
import { findQuotes, isDue, overlap } from "./find.ts";
import { addMarks, QuoteMarks } from "./marks.ts";
import { areConversationsOn } from "./switch.ts";
import type { FoundQuote, Quote } from "./types.ts";
import { uncommittedLines } from "./uncommitted.ts";

export interface ConversationsStatus {
  on: boolean;
  /** Why nothing is quoted although conversations are on. */
  problem?: string;
}

export function conversationsStatus(repo: Repo, env: Environment = process.env): ConversationsStatus {
  const on = areConversationsOn(repo, env);
  const { config, configError } = configOrSalvaged(repo);
  if (!on || !configError) return { on };
  return {
    on,
    problem: `${createRedactor(config.redact).text(configError)} Nothing is quoted until it is mended.`,
  };
}

/**
 * The quotes that a commit of the staged changes, or of all changes, would take. A transcript that cannot be read
 * gives none, and `onProblem` is told.
 */
export async function previewQuotes(
  repo: Repo,
  env: Environment = process.env,
  onProblem: (problem: string) => void = () => {},
): Promise<Quote[]> {
  return (await waitingQuotes(repo, env, onProblem)).map(shown);
}

/** Keeps every later commit from taking a quote, given its id or the start of it. Undefined when none has that id. */
export async function dropQuote(
  repo: Repo,
  id: string,
  env: Environment = process.env,
): Promise<Quote | undefined> {
  const waiting = id.length >= 4 ? await waitingQuotes(repo, env, () => {}) : [];
  const [found, another] = waiting.filter((quote) => quote.id.startsWith(id));
  if (another) throw new UserError("Several quotes have that id. `whytrail show --json` gives each quote's.");
  if (found) addMarks(repo, [{ state: "dropped", passages: found.passages }]);
  return found && shown(found);
}

const shown = ({ id, conversation, files, findings }: FoundQuote): Quote => ({
  id,
  conversation,
  files,
  findings,
});

async function waitingQuotes(
  repo: Repo,
  env: Environment,
  onProblem: (problem: string) => void,
): Promise<FoundQuote[]> {
  const { on, problem } = conversationsStatus(repo, env);
  if (!on || problem) return [];
  const redactor = createRedactor(configOrSalvaged(repo).config.redact);
  const onFault = (fault: unknown): void =>
    onProblem(redactor.text(`A conversation was not read: ${errorMessage(fault)}`));
  const changed = await uncommittedFiles(repo);
  // Git fails before the first commit.
  const seconds = await git(repo.root, ["log", "-1", "--no-show-signature", "--format=%ct"], {
    okCodes: [128],
  });
  const reader = new ObjectReader(repo.root);
  const found: FoundQuote[] = [];
  try {
    for (const from of ["index", "work tree"] as const) {
      const files = changed.filter(({ state }) => from === "work tree" || state === "staged");
      const quotes = await findQuotes(repo, redactor, {
        files: files.map(({ path }) => ({ path, hunks: [], partial: true })),
        message: "",
        parentTime: Number(seconds) * 1000,
        env,
        onFault,
        readLines: (wanted) =>
          Promise.all(
            files
              .filter((file) => wanted.some(({ path }) => path === file.path))
              .map((file) => uncommittedLines(repo, reader, file, from)),
          ),
      });
      found.push(...quotes);
    }
  } catch (fault) {
    onFault(fault);
  } finally {
    reader.close();
  }
  const marks = new QuoteMarks(repo);
  const due = found.filter((quote) => isDue(quote, marks.of(quote.passages)));
  return due.filter(
    ({ passages }, at) => !due.slice(0, at).some((other) => overlap(other.passages, passages)),
  );
}
