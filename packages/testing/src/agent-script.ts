/** What a scripted agent does in one call, in the order of these fields. A string is `text`. */
export interface ScriptedReply {
  /** Shell code, run in the call's folder. `$PROMPT` is the prompt's file. */
  sh?: string;
  /** Printed before `hold`. */
  early?: string;
  /** Waits until `release` is called with this name. */
  hold?: string;
  text?: string;
  stderr?: string;
  exit?: number;
}

type Reply = string | ScriptedReply;

/** Replies by `WHYTRAIL_STEP`, or `*` for any other. A list goes by the number of the call, and its last repeats. */
export type AgentScript = Record<string, Reply | readonly Reply[]>;

export const shellQuote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** A script that starts one program a call, `cat`. Its argument is the folder that records the calls. */
export function shellScript(name: string, script: AgentScript): string {
  const { "*": other = { stderr: "no reply is scripted for this step", exit: 64 }, ...steps } = script;
  const cases = [
    ...Object.entries(steps).flatMap(([step, replies]) => caseBranches(shellQuote(step), replies)),
    ...caseBranches("*", other),
  ];
  return `home=$1 agent=${shellQuote(name)} n=1
# Parallel calls each get a number of their own, since noclobber makes a file only once.
set -C
until true 2>/dev/null >"$home/$agent.$WHYTRAIL_STEP.$n"; do [ -d "$home" ] || exit 70; n=$((n + 1)); done
set +C
PROMPT="$home/$agent.$WHYTRAIL_STEP.$n"
cat >"$PROMPT"
printf '%s\\t%s\\t%s\\t%s\\t%s\\t%s\\n' "$agent" "$WHYTRAIL_STEP" $n "$WHYTRAIL_ACCESS" $$ "$PWD" >>"$home/calls"
case "$WHYTRAIL_STEP $n" in
${cases.join("\n")}
esac
`;
}

function caseBranches(step: string, replies: Reply | readonly Reply[]): string[] {
  const list = [replies].flat();
  return list.map(
    (reply, at) => `${step}' '${at === list.length - 1 ? "*" : at + 1})\n${replyCommands(reply)};;`,
  );
}

function replyCommands(reply: Reply): string {
  const { sh, early, hold, text, stderr, exit } =
    typeof reply === "string" ? ({ text: reply } as ScriptedReply) : reply;
  const lines = [
    sh,
    early && `printf %s ${shellQuote(early)}`,
    hold &&
      `until [ -e "$home"/${shellQuote(`released.${hold}`)} ]; do [ -d "$home" ] || exit 70; sleep 0.05; done`,
    text && printCommand(text),
    stderr && `printf %s ${shellQuote(stderr)} >&2`,
    `exit ${exit ?? 0}`,
  ];
  return lines.filter(Boolean).join("\n");
}

/** Prints `"examined":[…],` with the longest run of plain words in the work under review, if the prompt asks for that. */
const QUOTE_MATERIAL = `awk '/"examined"/ { asks = 1 } /^<\\/material>/ { inside = 0 }
inside && (inside > 1 || !marked) { for (n = split($0, runs, /[^A-Za-z0-9 ]+/); n > 0; n--) if (length(runs[n]) > length(best)) best = runs[n] }
/^<material / { inside = 1 } /^<material .* under-review>$/ { inside = 2; if (!marked++) best = "" }
END { if (asks) printf "\\"examined\\":[{\\"quote\\":\\"%s\\"}],", best }' "$PROMPT"`;

/** A bare JSON object quotes the material, as an honest reviewer would, unless it has an `examined` of its own. */
function printCommand(text: string): string {
  if (!/^\{\s*"/.test(text) || text.includes('"examined"')) return `printf %s ${shellQuote(text)}`;
  return `printf '{'; ${QUOTE_MATERIAL}; printf %s ${shellQuote(text.slice(1))}`;
}
