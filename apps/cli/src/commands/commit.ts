import { loadRoster } from "@whytrail/agents";
import {
  COMMIT_TYPES,
  checkReadyToCommit,
  type DraftRequest,
  draftCommit,
  finalMessage,
  makeCommit,
  readStagedState,
  SCOPE,
  untrackedFiles,
} from "@whytrail/drafting";
import { findRepo, type Repo } from "@whytrail/git";
import { projectRedactor } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { type Command, Option } from "commander";
import { examples, workingDir } from "../command.ts";
import { planJson, tellAdvice, tellInferred } from "../drafting/show-plan.ts";
import { untilInterrupted } from "../interrupt.ts";
import { count, print, printable, printJson, tell } from "../output.ts";

interface Options extends Pick<DraftRequest, "all" | "amend" | "type" | "scope" | "emoji" | "message"> {
  signoff?: boolean;
  gpgSign?: boolean;
  verify: boolean;
  agent?: string | false;
  yes?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

const CANCELLED = "Cancelled. Nothing was committed.";
const paragraphs = (text: string, earlier?: string): string => (earlier ? `${earlier}\n\n${text}` : text);

export function registerCommit(program: Command): void {
  program
    .command("commit")
    .summary("draft a Conventional Commit, and make it")
    .description(
      "Draft a Conventional Commit for what is staged, and make it. With an agent, the redacted diff goes to " +
        "that agent, which also infers decisions and bugs. Plain `git commit` is recorded just as well.",
    )
    .option("-a, --all", "commit every change to a tracked file")
    .option("--amend", "add to the last commit, keeping its message unless -m is given")
    .option("-s, --signoff", "add a Signed-off-by trailer")
    .option("-S, --gpg-sign", "sign the commit")
    .option("-n, --no-verify", "skip the pre-commit and commit-msg hooks")
    .option("--emoji", "put the type's emoji first")
    .addOption(new Option("--type <type>", "the commit's type").choices(COMMIT_TYPES))
    .option("--scope <scope>", "the commit's scope")
    .option("-m, --message <text>", "use this message; repeat it for more paragraphs", paragraphs)
    .option("--agent <name>", "the agent to ask (default: your fallback agent)")
    .option("--no-agent", "draft from the diff alone, and send nothing")
    .option("-y, --yes", "ask no questions")
    .option("--dry-run", "print the draft, and commit nothing")
    .option("--json", "print the result as JSON, and ask no questions")
    .addHelpText(
      "after",
      examples("whytrail commit", "whytrail commit --all --no-agent --type fix", "whytrail commit --dry-run"),
    )
    .action(commit);
}

async function commit(options: Options, command: Command): Promise<void> {
  if (options.message?.trim() === "") command.error("error: the message is empty");
  if (options.scope && !SCOPE.test(options.scope))
    command.error("error: a scope is one word of at most 30 characters");
  const repo = await findRepo(workingDir(command));
  const redactor = projectRedactor(repo);
  const mayAsk = Boolean(
    process.stdin.isTTY && process.stdout.isTTY && process.stderr.isTTY && !options.yes && !options.json,
  );
  const agent = options.agent === false ? undefined : { roster: loadRoster(), name: options.agent };
  for (const warning of await checkReadyToCommit(repo, options.amend)) tell(warning);
  const all = await shouldCommitAll(repo, options, mayAsk);
  const plan = await untilInterrupted((signal) =>
    draftCommit(repo, { ...options, all, agent, signal, onNotice: tell }),
  );
  tellAdvice(plan);
  tellInferred(plan);
  if (options.dryRun) {
    const message = redactor.text(finalMessage(plan));
    return options.json ? printJson({ commit: null, message, ...planJson(plan) }) : print(printable(message));
  }
  const isAsked = mayAsk && (plan.writer !== "user" || plan.inferred.length > 0);
  if (isAsked) tell(`\n${plan.message}\n`);
  const verdict = isAsked ? await (await import("../drafting/questions.ts")).askAboutMessage() : "commit";
  if (verdict === "cancel") throw new UserError(CANCELLED);
  const settings = { signoff: options.signoff, sign: options.gpgSign, noVerify: !options.verify };
  const made = await untilInterrupted((signal) =>
    makeCommit(repo, plan, { ...settings, approved: isAsked, edit: verdict === "edit", signal }),
  );
  const message = redactor.text(made.message);
  if (options.json)
    printJson({ commit: made.commit, message, ...planJson(plan), unrecorded: made.unrecorded });
  else print(printable(`${made.commit.slice(0, 7)} ${message.split("\n", 1)[0]}`));
  if (!plan.capturing)
    tell("No entry was recorded. Run `whytrail init` to keep the reasons for each commit.");
  if (made.unrecorded > 0) {
    tell(
      `No hook recorded what was inferred. Run \`whytrail doctor\`, then \`whytrail enrich ${made.commit.slice(0, 7)}\`.`,
    );
  }
}

async function shouldCommitAll(repo: Repo, options: Options, mayAsk: boolean): Promise<boolean> {
  const isOffered =
    mayAsk &&
    !options.all &&
    !options.amend &&
    (await readStagedState(repo)).isEmpty &&
    !(await readStagedState(repo, true)).isEmpty;
  if (!isOffered && !options.all) return false;
  const untracked = (await untrackedFiles(repo)).length;
  if (untracked > 0) tell(`Left out until you \`git add\` them: ${count(untracked, "untracked path")}.`);
  if (isOffered && !(await (await import("../drafting/questions.ts")).askToCommitAll()))
    throw new UserError(CANCELLED);
  return true;
}
