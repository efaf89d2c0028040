import type { Repo } from "@whytrail/git";
import { hubAddress, installedModel, KNOWN_MODELS, knownModel } from "@whytrail/meaning";
import { isMeaningOn, type MeaningProgress } from "@whytrail/search";
import { UserError } from "@whytrail/system";
import { attempt, describeProblem } from "./attempt.ts";
import { perProcess } from "./per-process.ts";
import { sharedSearch } from "./search.ts";

export interface ModelChoice {
  /** Its name on Hugging Face, or the folder that was named in a terminal. */
  name: string;
  /** Its languages and licence. */
  about: string;
  /** The size of its download. 0 for a folder. */
  bytes: number;
  isInstalled: boolean;
}

/** What the dashboard shows of search by meaning. */
export interface MeaningView {
  on: boolean;
  model: string;
  choices: ModelChoice[];
  /** The host that a download comes from. Undefined when `HF_ENDPOINT` is no address. */
  hub: string | undefined;
  entries: number;
  embedded: number;
  /** What is under way, in this server or in the process that embeds. */
  progress: MeaningProgress | undefined;
  /** Why the last try at turning it on failed. */
  failure: string | undefined;
  /** Why it cannot be used, though it is on. */
  problem: string | undefined;
}

/** A model that is being installed. The server holds it, so that it goes on through a reload. */
interface Install {
  progress: MeaningProgress;
  cancel: AbortController;
  ended?: Promise<unknown>;
}

const installs = perProcess("installs", new Map<string, Install>());
const failures = perProcess("install-failures", new Map<string, string>());

export type MeaningStage = "off" | "installing" | "failed" | "on";

/** Cheap enough for every search and every poll, unlike `readMeaning`. */
export function meaningStage(repo: Repo): MeaningStage {
  if (installs.has(repo.root)) return "installing";
  if (failures.has(repo.root)) return "failed";
  return isMeaningOn(repo) ? "on" : "off";
}

export async function readMeaning({ root }: Repo): Promise<MeaningView> {
  // Read first: an install that ends meanwhile must not leave a view that is neither under way nor on.
  const installing = installs.get(root)?.progress;
  const failure = failures.get(root);
  const { on, model, entries, embedded, working, problem } = await sharedSearch.meaningStatus(root);
  const known = await Promise.all(
    KNOWN_MODELS.map(async ({ name, languages, licence, bytes }) => ({
      name,
      about: `${languages}. Licence: ${licence}`,
      bytes,
      isInstalled: (await attempt(async () => installedModel(name))).ok,
    })),
  );
  const embedding = { phase: "embed", step: "Embedding entries", done: embedded, total: entries } as const;
  return {
    on,
    model,
    choices: knownModel(model)
      ? known
      : [{ name: model, about: "Your own folder", bytes: 0, isInstalled: true }, ...known],
    hub: (await attempt(async () => hubAddress().host)).value,
    entries,
    embedded,
    progress: installing ?? (working && embedded < entries ? embedding : undefined),
    failure,
    problem: problem && describeProblem(problem),
  };
}

/** Returns at once. The model is installed in a thread, and the history is embedded by a process of its own. */
export async function startMeaning({ root }: Repo, model: string): Promise<void> {
  // A page may not have the server read a folder, unless it was named in a terminal.
  if (!knownModel(model) && model !== (await sharedSearch.meaningStatus(root)).model)
    throw new UserError("Choose one of the listed models.");
  if (installs.has(root)) return;
  const install: Install = {
    progress: { phase: "prepare", step: "Checking the model", done: 0 },
    cancel: new AbortController(),
  };
  const { signal } = install.cancel;
  const onProgress = (progress: MeaningProgress) => {
    install.progress = progress;
  };
  failures.delete(root);
  installs.set(root, install);
  install.ended = sharedSearch
    .turnMeaningOn(root, { model, signal, onProgress, background: true })
    .catch((error: unknown) => signal.aborted || failures.set(root, describeProblem(error)))
    .finally(() => installs.delete(root));
}

/** Also cancels a download, and the embedding. */
export async function stopMeaning({ root }: Repo): Promise<void> {
  const install = installs.get(root);
  install?.cancel.abort();
  await install?.ended;
  failures.delete(root);
  await sharedSearch.turnMeaningOff(root);
}

export const forgetMeaningFailure = ({ root }: Repo): void => void failures.delete(root);
