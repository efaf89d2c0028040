import { fenced, pathDigest, type Question, type Run } from "@whytrail/engine";
import { fail, ok, type Result } from "@whytrail/system";
import { escapeInvisible, whyRefused } from "./refusal.ts";
import { type ApprovalScope, approvalScope, isRemembered, remember } from "./remembered-approvals.ts";

export interface WantedCommand {
  command: string;
  /** A few words of the engine's own, such as "run the tests". */
  purpose: string;
  from: "project" | "model";
}

interface ApprovalOptions {
  trust?: boolean | undefined;
  unattended?: boolean | undefined;
}
type Pending = WantedCommand & ApprovalScope;
type Decision = { reason?: string; hashes: string[] };

/** What each run has approved so far. A replay rebuilds it from the stored decisions. */
const ledgers = new WeakMap<Run, { calls: number; allowed: Set<string> }>();

/** Asks about the commands that are not approved yet. Call it outside steps and parallel branches. */
export async function askToApprove(
  run: Run,
  commands: readonly WantedCommand[],
  terms: ApprovalOptions,
): Promise<Result> {
  const ledger = ledgers.get(run) ?? { calls: 0, allowed: new Set<string>() };
  ledgers.set(run, ledger);
  const name = `approval-${++ledger.calls}`;
  const decided = run.recall(name) ? { hashes: [] } : decide(run, commands, terms, ledger.allowed);
  const { reason, hashes } = await run.step<Decision>(name, () => decided, { verbatim: true });
  for (const hash of hashes) ledger.allowed.add(hash);
  return reason === undefined ? ok() : fail(reason);
}

function decide(
  run: Run,
  commands: readonly WantedCommand[],
  terms: ApprovalOptions,
  allowed: Set<string>,
): Decision {
  const no = (reason: string): Decision => ({ reason: run.redactor.text(reason), hashes: [] });
  const refusal = commands.map(({ command }) => whyRefused(command, run.redactor)).find(Boolean);
  if (refusal) return no(refusal);
  if (terms.trust) return { hashes: [] };
  const pending = commands
    .filter(({ command }, at) => commands.findIndex((one) => one.command === command) === at)
    .map((wanted) => ({ ...wanted, ...approvalScope(run.home, wanted.command) }))
    .filter(({ hash }) => !allowed.has(hash) && !isRemembered(run.home, hash));
  if (pending.length === 0) return { hashes: [] };
  const listed = pending.map(({ command }) => `\`${command}\``).join(", ");
  if (terms.unattended)
    return no(
      `Not approved: ${listed}. An unattended run cannot ask, so pass --trust if you trust this repository.`,
    );
  const { choice } = run.ask(approvalQuestion(pending));
  if (choice !== "once" && choice !== "always") return no(`You did not approve ${listed}.`);
  if (choice === "always") for (const { hash } of pending) remember(run.home, hash);
  return { hashes: pending.map(({ hash }) => hash) };
}

function approvalQuestion(pending: Pending[]): Question {
  return {
    // A script that changes while the run waits makes it another question.
    id: `approve-${pathDigest(pending.map(({ hash }) => hash).join())}`,
    text: `Run ${pending.length === 1 ? "this command" : `these ${pending.length} commands`} on your machine, with your rights?`,
    detail: pending.flatMap(describeCommand).join("\n\n"),
    choices: [
      { value: "once", label: "Yes, in this run only" },
      { value: "always", label: "Yes, and remember it for this repository" },
      { value: "no", label: "No" },
    ],
  };
}

function describeCommand({ command, purpose, from, scripts, hasMakefile }: Pending): string[] {
  const source = from === "model" ? "**Written by a model**" : "From the project";
  const listing = scripts.map(({ name, text }) => `${name}: ${text}`).join("\n");
  return [
    `${source} (${purpose.replace(/[^\p{L}\p{N},.'-]+/gu, " ").trim()}):`,
    fenced(command),
    ...(listing ? ["It may start these scripts of package.json:", fenced(escapeInvisible(listing))] : []),
    ...(hasMakefile ? ["It runs what the Makefile says."] : []),
  ];
}
