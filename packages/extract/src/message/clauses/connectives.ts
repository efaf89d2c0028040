import { cued, mentions } from "../../quick-match.ts";
import { clauseKind, hasChinese } from "./classify.ts";
import { isIn, verbForm } from "./english-words.ts";
import { tellsWhy } from "./kind.ts";
import { splitClauses } from "./split.ts";

/** A word that introduces a reason. The change ends at `start`, and the reason begins at `reasonStart`. */
export interface Connective {
  start: number;
  reasonStart: number;
}

// These only join the two halves, and are dropped. "Just because" and 是因为 do not introduce a reason of their own.
const BECAUSE = cued(
  "because|, since|因",
  /(?<!\b(?:just|not|only|is|was|'s) )\bbecause\b(?! of\b|\.\w)|(?<=, )since\b(?! v?\d| then\b| last\b)|(?<![是不只])因[为為](?![^，。；]{0,120}导致)|原因是/i,
);
// These are part of the reason: "so that retries are safe". In "warn when it fails due to X", X is part of the condition.
const PURPOSE = cued(
  "because of|due to|owing to|so that|in order to|so as to|to avoid|to prevent|, so|, otherwise|以|为了|" +
    "避免|防止|否则|由于",
  /\b(?:because of|due to(?! date)|owing to)\b(?<!\b(?:if|when) (?:[^\s,]+ ){1,6}fail(?:s|ed)? \w+ \w+)|\b(?:so that|in order to|so as to)\b|(?<!\b(?:how|way|try|trying|need|needs|fail|fails|option|ability) )\bto (?:avoid|prevent)\b|(?<=, )(?:so|otherwise)\b|以便|以免|以避免|以防止|为了|(?<=[，,] ?)(?:避免|防止|否则|由于)/i,
);

/** The first connective that always introduces a reason. */
export function findPlainConnective(sentence: string): Connective | undefined {
  const because = BECAUSE.exec(sentence);
  if (because) return { start: because.index, reasonStart: because.index + because[0].length };
  const start = PURPOSE.exec(sentence)?.index;
  return start === undefined ? undefined : { start, reasonStart: start };
}

const ENGLISH =
  /(?<=[ (])(?:bc|b\/c|bcs|bcoz|cuz|coz|cos|'?cause|becuase|becasue|since|as|given(?: that)?|seeing (?:as|that)|now that|considering|so|otherwise|or(?: else)?|lest|to|for|per|after) /gi;
const ENGLISH_CUES =
  "bc|b/c|cuz |coz |cos |ause |uase |asue |since |as |given |that |considering |so |otherwise |or |else |lest |to |per |after ";
const CHINESE =
  /毕竟|鉴于|考虑到|由于|(?<=[，,（( ])因(?![此为為子素而])|以防|免得|省得|不然|否则|避免|防止|方便|便于|以[减提降确保节兼支适解]|(?<![原未本将以下])来(?:减少|提[升高]|降低|解决)/g;
const DROPPED = /^(?:b|c|'|since|as|given|seeing|now|毕竟|鉴于|考虑到|由于|因)/;
const MOST_TRIED = 12;

/** The first word that introduces a reason here, though elsewhere it may tell a time, a role or a target. */
export function findLikelyConnective(sentence: string): Connective | undefined {
  let tried = 0;
  if (!hasChinese(sentence) && !mentions(ENGLISH_CUES, sentence)) return undefined;
  const words = hasChinese(sentence) ? CHINESE : ENGLISH;
  words.lastIndex = 0;
  for (let match = words.exec(sentence); match; match = words.exec(sentence)) {
    if (tried++ === MOST_TRIED) break;
    const word = match[0].trim().toLowerCase();
    const end = match.index + match[0].length;
    const before = sentence.slice(Math.max(0, match.index - 200), match.index).toLowerCase();
    const after = splitClauses(sentence.slice(end, end + 240))[0]?.text.toLowerCase() ?? "";
    if (hasChinese(word) ? joinsChinese(word, before, after) : joinsEnglish(word, before.trimEnd(), after))
      return { start: match.index, reasonStart: DROPPED.test(word) ? end : match.index };
  }
  return undefined;
}

const AIM =
  /^(?:reduce|cut|save|speed|stop|keep|stay|match|fix|ensure|improve|work ?around|silence|satisfy|protect|limit|unblock|make|allow|let|support|lower|shrink|comply|appease|dodge|free|simplify|mitigate|eliminate|minimi[sz]e|guard|help|spare|survive|get (?:rid|around|the \w+ fix)|pick up|catch|meet|please|quiet|guarantee|preserve|resolve|shave|sidestep|be (?:safe|consistent|compatible|able)) (?!and |or |&)\S/;
// What follows these is what the thing does, or is told to do, and not why it was made.
const TAKES_INFINITIVE =
  /\b(?:how|way|try|tries|trying|set|continue|needs?|fail(?:s|ed|ing|ure)?|options?|ability|able|unable|flag|button|link|command|script|helper|method|function|endpoint|api|setting|hook|param(?:eter)?|tool|util(?:ity)?|action|shortcut|toggle|support|tests?|attempt|forgot|not|want|have|has|used?|when|whether|possible|back)$|\b(?:allow(?:s|ed)?|let|teach|ask|force|rename[sd]?|prompt)\b|\bfrom \S+$/;
const QUALITY = cued(
  "er |less |improved |reduc|savings|gain|reasons|compat|compliance|ity|consistency|safety|perf|speed",
  /^(?:(?:better|faster|easier|quicker|smaller|cleaner|clearer|safer|simpler|fewer|less|improved|lower) \S|(?:\S+ )?(?:time|memory|size|speed|perf\w*) (?:reductions?|savings|gains?)\b|(?:\S+ ){0,2}(?:reasons|compat(?:ibility)?|compliance|consistency|parity|readability|clarity|safety|simplicity|brevity|portability|reproducibility)(?:$|[).]| with| and)|(?:perf|performance|speed|security)(?:$|[).]))/,
);
// "Since the user last logged in" and "as they arrive" tell a time.
const SINCE_TIME =
  /\blast (?:\w+ed|ran|seen|saw)\b|\b(?:created|opened|started|began|installed|joined|published|placed|(?:signed|logged) (?:up|in))\)?$/;
const AS_TIME =
  /^(?:soon|long|well|if|though|much|many|far|of|per|is|needed|expected)\b|^(?:the|an?) (?:\S+ )?\w+ed \S+$|^(?:\S+ ){1,3}(?:type|arrive|scroll|load|come|go|complete|finish|stream|grow|change|happen|move|progress|drag|resize|run|play|are \w+ed|is \w+ed)s?(?: in| up)?$/;

function joinsEnglish(word: string, before: string, after: string): boolean {
  const states = (guessesVerbs: boolean): boolean => {
    const kind = clauseKind(after, guessesVerbs);
    return (
      kind === "statement" ||
      kind === "description" ||
      /^(?:it|we|they|i|there)(?:'\w+)? \S/.test(after) ||
      (kind === "change" && /\S (?:now|is|are|was|were) /.test(after))
    );
  };
  switch (word) {
    case "to":
      // "Extend X to support Y" only says what X does now, and "to fix #12" only where the reason is.
      if (
        /^fix (?:issue |bug )?#/.test(after) ||
        (/^(?:support|allow|let) /.test(after) && /^(?:add|extend|implement|improve)/.test(before))
      )
        return false;
      return AIM.test(after) && before.includes(" ") && !TAKES_INFINITIVE.test(before);
    case "for":
      return QUALITY.test(after) && !/\b(?:tests?|docs?|checks?|support|section|page|notes?)$/.test(before);
    case "per":
      return (
        /^(?:the )?(?:legal|security|compliance|rfc ?\d|spec\b|\S+(?: \S+)? (?:request|policy|requirements?|audit)\b)/.test(
          after,
        ) && /[,(]$/.test(before)
      );
    case "after":
      return /\bcomplain|\boutage\b|\bincident\b/.test(after) && !/\b(?:show|send|notify)\b/.test(before);
    case "since":
      if (SINCE_TIME.test(after) || /\b(?:time|days|hours|minutes|seconds|elapsed|ever)$/.test(before))
        return false;
      return states(true) || clauseKind(after) === "judgement";
    case "as":
      if (
        AS_TIME.test(after) ||
        /\b(?:such|same(?: \S+){0,2}|as (?:soon|long|well|much|many|far|fast|early|late|often|big|wide))$/.test(
          before,
        )
      )
        return false;
      return states(/^(?:the|our|some|most|v?\d)/.test(after));
    case "so":
      return (
        !/^(?:far|on|much|many|here)\b/.test(after) &&
        after.includes(" ") &&
        !/\b(?:do|doing|if|or|and|ok|okay|yeah)$/.test(before)
      );
    case "or":
      return (
        states(false) &&
        (/^(?:it|we|they)\b|\b(?:will|won't|would|gets?)\b/.test(after) ||
          after
            .split(" ")
            .slice(1)
            .some((one) => verbForm(one, "fault"))) &&
        !/\b(?:if|when|whether|either|unless)\b/.test(before)
      );
    case "cause":
      return (
        states(true) &&
        !isIn("preposition", after.split(" ", 1)[0]) &&
        !/\b(?:root|the|a|can|may|could|would|will|to|that|which|not|error)$|n't$/.test(before)
      );
    case "given":
    case "considering":
      return states(true) && !/\b(?:the|a|an|is|when|if|any|for|stop|without|start)$/.test(before);
    case "otherwise":
      return tellsWhy(clauseKind(after, true)) || states(true);
    case "bc":
    case "cos":
      return states(true) || tellsWhy(clauseKind(after)) || after.startsWith("of ");
    default:
      return after.includes(" ") || clauseKind(after) === "judgement";
  }
}

/** In 新增防止重复提交的注解, the purpose only describes a thing. */
function joinsChinese(word: string, before: string, after: string): boolean {
  if (/[，,（( ]$/.test(before)) return !/导致/.test(after) || !/^(?:由于|因)$/.test(word);
  return (
    before.replace(/^.*[:：] ?/, "").length >= 2 &&
    !/的|导致/.test(after) &&
    !/(?:新增|增加|添加|支持|修复|解决|实现|可|更|不|很|是|难|加|予|用)$/.test(before)
  );
}
