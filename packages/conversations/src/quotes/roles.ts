import { cued } from "@whytrail/extract";

/** What a heading or label promises of the text under it. */
export type Role =
  "context" | "problem" | "cause" | "why" | "alternatives" | "rejected" | "fix" | "before" | "choices";

const NAMES: [Role, Pick<RegExp, "test">][] = [
  ["context", cued("context|background|背景|上下文", /^(?:context|background|背景|上下文)$/)],
  [
    "cause",
    cued(
      "cause|root problem|diagnosis|why |wrong|因",
      /^(?:(?:real |actual )?(?:root )?cause(?: found| analysis| identified)?|root problem|diagnosis|why (?:this|it) (?:happen(?:s|ed)|fail(?:s|ed)|broke|was (?:failing|broken|happening))|what (?:went|was) wrong|根因|根本原因|问题原因|(?:根因|原因)分析)$/,
    ),
  ],
  [
    "problem",
    cued(
      "problem|issue|bug|symptom|问题|問題|现象|症状",
      /^(?:(?:real |actual |core |current )?(?:problem|issue|bug)(?: statement| summary| found| fixed| was)?|symptom|问题|問題|问题描述|现象|症状)$/,
    ),
  ],
  ["rejected", cued("why not|rejected because|为什么不", /^(?:why not .+|rejected because|为什么不.+)$/)],
  [
    "alternatives",
    cued(
      "alternative|rejected|considered|方案",
      /^(?:(?:trade-?offs and )?alternatives?(?: considered| rejected)?|(?:rejected|considered) (?:alternatives?|options?|approaches)|rejected|备选方案|替代方案|其他方案|放弃的方案|被?否决的?方案)$/,
    ),
  ],
  [
    "why",
    cued(
      "why|rationale|reason|motivation|原因|理由|动机|为什么",
      /^(?:why|why (?:this|it) (?:approach|change|design|way|fix|matters|is (?:better|needed))|rationale|reason(?:ing)?|motivation|原因|理由|动机|为什么|为什么这[样么][做改])$/,
    ),
  ],
  ["before", cued("before|behavio|前", /^(?:before|(?:previous|old) behaviou?r|修改前|修复前)$/)],
  [
    "choices",
    cued(
      "decisions|choices|决策",
      /^(?:(?:key |important )?(?:design )?decisions|(?:key )?design choices|设计决策|关键决策)$/,
    ),
  ],
  ["fix", cued("fix|solution|修复|解决", /^(?:fix|solution|修复|修复方案|解决方案|解决办法)$/)],
];

export interface Heading {
  role: Role;
  /** What follows the label in a heading such as "Root cause: the lock is taken twice". */
  topic: string;
  /** As in "Issue 2": one of several. */
  isNumbered: boolean;
}

export function readHeading(name: string): Heading | undefined {
  const [label = "", ...rest] = name.split(/: |：/);
  const words = label
    .toLowerCase()
    .replace(/^[^a-z\u4e00-\u9fff]+(?:the )?|^the |[\s:!?？.]{1,4}$/g, "")
    .replace(/^[一二三四五六七八九十]、/, "");
  const bare = words.replace(/ ?#?\d{1,2}$/, "");
  const role = NAMES.find(([, names]) => names.test(bare))?.[0];
  return role && { role, topic: rest.join(": ").trim(), isNumbered: bare !== words };
}
