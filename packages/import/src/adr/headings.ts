export type AdrPart =
  | "status"
  | "date"
  | "context"
  | "drivers"
  | "options"
  | "alternatives"
  | "arguments"
  | "decision"
  | "rationale"
  | "consequences"
  | "drawbacks"
  | "assumptions"
  | "risks"
  | "links";

const PARTS: [AdrPart, RegExp][] = [
  ["status", /^(?:(?:decision )?status|(?:决策|当前)?[状狀][态態])$/],
  ["date", /^(?:(?:decision )?date|(?:决策)?日期)$/],
  ["drivers", /^(?:(?:decision )?drivers|forces|(?:决策)?驱动(?:因素|力)?|决策因素)$/],
  [
    "arguments",
    /^(?:pros (?:and|&) cons\b.*|(?:各?(?:方案|选项)的?)?(?:优缺点|利弊|优劣)(?:分析|对比)?|方案对比)$/,
  ],
  [
    "alternatives",
    /^(?:(?:considered |other |rejected )?alternatives?(?: considered| rejected| options)?|(?:other|rejected) options(?: considered)?|(?:考虑过?的|被?(?:否决|拒绝|放弃)的?)?(?:备选|替代|其[他它])方案|被?(?:否决|拒绝|放弃)的?方案)$/,
  ],
  [
    "options",
    /^(?:(?:considered )?options(?: considered)?|(?:已?考虑过?的?|候选|可选|备选)(?:方案|选项)|选项)$/,
  ],
  [
    "decision",
    /^(?:(?:the )?decisions?(?: outcome)?|outcome|proposal|(?:最终)?(?:[决決][策定议]|选择|结论)(?:结果|内容)?)$/,
  ],
  ["rationale", /^(?:rationale|reasons?|reasoning|justification|(?:决策|选择)?(?:理由|原因|依据))$/],
  [
    "drawbacks",
    /^(?:negatives?(?: consequences)?|bad|cons|drawbacks|disadvantages|trade-?offs|(?:负面|消极|不利)的?(?:后果|影响|结果)?|缺点|代价(?:[与和及]风险)?|权衡|取舍)$/,
  ],
  [
    "consequences",
    /^(?:(?:positive |neutral )?consequences?|positives?|neutral|good|pros|benefits|implications|(?:正面|积极|有利|中性)的?(?:后果|影响|结果)?|[后後]果|影[响響]|结果|优点)$/,
  ],
  ["assumptions", /^(?:assumptions|constraints|假设(?:条件)?|约束(?:条件)?)$/],
  ["risks", /^(?:risks?(?: and mitigations?)?|风险)$/],
  ["context", /^(?:context\b.{0,30}|background|problem(?: statement)?|(?:背景|上下文|问题).{0,8})$/],
  [
    "links",
    /^(?:links|more information|references|related\b.*|confirmation|validation|链接|参考.*|相关.*|更多信息)$/,
  ],
];

/** What a heading introduces, whatever its number, case or emoji. "背景 (Context)" is read by either half. */
export function classifyHeading(heading: string): AdrPart | undefined {
  const halves = heading
    .slice(0, 200)
    .toLowerCase()
    .split(/[(（/|]/);
  for (const half of halves) {
    const name = half
      .replace(/^[^\p{L}]*(?:[一二三四五六七八九十]、\s*)?|[^\p{L}]*$/gu, "")
      .replace(/\s+/g, " ");
    const found = PARTS.find(([, pattern]) => pattern.test(name));
    if (found) return found[0];
  }
  return undefined;
}
