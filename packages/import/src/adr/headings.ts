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
  ["date", /^(?:(?:decision |start[ -]|creation[ -])?date|(?:决策)?日期)$/],
  ["drivers", /^(?:(?:decision )?drivers|forces|(?:决策)?驱动(?:因素|力)?|决策因素)$/],
  [
    "arguments",
    /^(?:pros (?:and|&) cons\b.*|(?:各?(?:方案|选项)的?)?(?:优缺点|利弊|优劣)(?:分析|对比)?|方案对比)$/,
  ],
  [
    "alternatives",
    /^(?:(?:considered |other |rejected )?alternatives?(?: considered| rejected| options)?|(?:other|rejected|discarded) (?:options|ideas|solutions|approaches)(?: considered)?|alternative (?:solutions|approaches|designs)(?: considered)?|(?:考虑过?的|被?(?:否决|拒绝|放弃)的?)?(?:备选|替代|其[他它])方案|被?(?:否决|拒绝|放弃)的?方案)$/,
  ],
  [
    "options",
    /^(?:(?:considered |possible |evaluated )?options(?: considered| evaluated)?|positions|(?:possible|considered) solutions|(?:已?考虑过?的?|候选|可选|备选)(?:方案|选项)|选项)$/,
  ],
  [
    "decision",
    /^(?:(?:the )?(?:final )?decisions?(?: outcome| made| taken| (?:and|&) (?:rationale|justification|reasoning))?|chosen (?:option|solution|approach)|outcome|proposal|(?:最终)?(?:[决決][策定议]|选择|结论)(?:结果|内容)?)$/,
  ],
  [
    "rationale",
    /^(?:(?:decision )?rationale(?: and alternatives)?|reasons?|reasoning|justification|argument|why|(?:决策|选择)?(?:理由|原因|依据))$/,
  ],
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
  [
    "context",
    /^(?:context\b.{0,30}|background(?: (?:and|&) .{1,20})?|motivation|issue|(?:the )?problem(?: statement| description)?|[动動][机機]|(?:背景|上下文|问题).{0,8})$/,
  ],
  [
    "links",
    /^(?:links|more information|references|related\b.*|confirmation|validation|链接|参考.*|相关.*|更多信息)$/,
  ],
];

/** Where a record has no "Decision", as an RFC has none, the first of these that it has says what was decided. */
const STAND_INS = [
  /^(?:conclusion|resolution|recommendation|(?:proposed |the )?solution|proposed (?:changes?|design|approach)|(?:解决|技术)?方案)$/,
  /^(?:summary|abstract|tl;dr|摘要|概[述要])$/,
  /^(?:(?:detailed )?design(?: details)?|specification|(?:详细|方案)?设计)$/,
];

/** The section that serves as the decision, among those that no part has taken. */
export function findStandIn<Section extends { title: string }>(sections: Section[]): Section | undefined {
  return STAND_INS.flatMap((pattern) =>
    sections.filter(({ title }) => namesIn(title).some((name) => pattern.test(name))),
  )[0];
}

/** What a heading introduces, whatever its number, case or emoji. "背景 (Context)" is read by either half. */
export function classifyHeading(heading: string): AdrPart | undefined {
  for (const name of namesIn(heading)) {
    const found = PARTS.find(([, pattern]) => pattern.test(name));
    if (found) return found[0];
  }
  return undefined;
}

function namesIn(heading: string): string[] {
  return heading
    .slice(0, 200)
    .toLowerCase()
    .split(/[(（/|]/)
    .map((half) =>
      half.replace(/^[^\p{L}]*(?:[一二三四五六七八九十]、\s*)?|[^\p{L}]*$/gu, "").replace(/[\s)]+/g, " "),
    );
}
