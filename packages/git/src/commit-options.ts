import type { GitCommand } from "./command-line.ts";

/** The values given to each option, by its long name. A flag has "", and one that was negated has none. */
export type CommitOptions = ReadonlyMap<string, readonly string[]>;

// As in git's builtin/commit.c. `=` takes a value, and `?` takes one only if it is attached.
const OPTIONS =
  `m:message= F:file= C:reuse-message= c:reedit-message= t:template= U:unified= author= date= fixup=
  squash= trailer= cleanup= pathspec-from-file= inter-hunk-context= S:gpg-sign? u:untracked-files? a:all i:include
  o:only p:patch s:signoff v:verbose q:quiet n:no-verify e:edit z:null amend allow-empty allow-empty-message verify
  reset-author status interactive dry-run short branch ahead-behind porcelain long post-rewrite pathspec-file-nul`
    .split(/\s+/)
    .map((spec) => ({
      letter: spec[1] === ":" ? spec[0] : undefined,
      name: spec.slice(spec.indexOf(":") + 1).replace(/[=?]$/, ""),
      needsValue: spec.endsWith("="),
      takesValue: /[=?]$/.test(spec),
    }));

/** The options of a `git commit`. Undefined when they cannot be made out. Paths are under `--`. */
export function readCommitOptions({ args, isExact }: GitCommand): CommitOptions | undefined {
  return parse(isExact ? args : rejoinMessages(args));
}

function parse(args: readonly string[]): CommitOptions | undefined {
  const given = new Map<string, string[]>();
  const add = (name: string, value: string): void =>
    void given.set(name, [...(given.get(name) ?? []), value]);
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === "--" || arg === "--end-of-options") for (const path of rest.splice(0)) add("--", path);
    else if (arg.startsWith("--")) {
      const equals = arg.indexOf("=");
      const typed = arg.slice(2, equals < 0 ? undefined : equals);
      const option = findLongOption(typed);
      const negated = option?.name === "verify" ? "no-verify" : undefined;
      const off = option ? negated : typed.startsWith("no-") && findLongOption(typed.slice(3))?.name;
      if (off) given.set(off, []);
      else if (!option) return undefined;
      else add(option.name, equals >= 0 ? arg.slice(equals + 1) : (option.needsValue && rest.shift()) || "");
    } else if (arg.startsWith("-") && arg !== "-") {
      for (let at = 1; at < arg.length; at++) {
        const option = OPTIONS.find(({ letter }) => letter === arg[at]);
        if (!option) return undefined;
        const attached = option.takesValue ? arg.slice(at + 1) : "";
        add(option.name, attached || (option.needsValue && rest.shift()) || "");
        if (option.takesValue) break;
      }
    } else add("--", arg);
  }
  return given;
}

/** Git accepts any unambiguous prefix of a long option. */
function findLongOption(typed: string): (typeof OPTIONS)[number] | undefined {
  const fitting = OPTIONS.filter(({ name }) => name.startsWith(typed));
  return fitting.find(({ name }) => name === typed) ?? (fitting.length === 1 ? fitting[0] : undefined);
}

/** Rejoins each `-m` message that `ps` split at spaces. It runs to the next `-m`, or to the flags that end the line. */
function rejoinMessages(words: readonly string[]): string[] {
  const start = words.findIndex((word) => /^(-[a-z]*m|--message)$/.test(word));
  if (start < 0) return words.some((word) => /^(-[a-z]*m|--mes)/.test(word)) ? ["--unclear"] : [...words];
  const isFlag = (word: string): boolean => /^--?\w/.test(word) && parse([word]) !== undefined;
  const end =
    Math.max(
      start + 1,
      words.findLastIndex((word) => !isFlag(word)),
    ) + 1;
  const text = words.slice(start + 1, end);
  if (text.some((word) => word === "--" || (word !== "-m" && isFlag(word)))) return ["--unclear"];
  const messages = text.join(" ").split(" -m ");
  return [
    ...words.slice(0, start + 1),
    ...messages.flatMap((one) => ["-m", one]).slice(1),
    ...words.slice(end),
  ];
}
