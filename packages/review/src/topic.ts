import type { ReviewInput, TopicType } from "./schema.ts";

export const DEFAULT_TYPE: TopicType = "open-discussion";
const DEEP_ROUNDS = 5;

interface Traits {
  label: string;
  artifact: string;
  /** What the author's position is called in the artifact. */
  heading: string;
  /** Words that settle the type, and words that only hint at it. */
  signs: RegExp;
  hints: RegExp;
}

export const TYPES: Record<TopicType, Traits> = {
  "code-implementation": {
    label: "Code: the diff and the source around it",
    artifact: "changes.md",
    heading: "Changes",
    signs:
      /\b(code review|diff|patch|pull request|pr|implementation|refactor(ing|ed)?|(my|these|the|uncommitted|staged) (changes?|code|commits?|branch|fix)|this (change|code|commit|branch|function|fix))\b|代码(审查|评审|实现|改动)|(审查|评审)代码|改动|重构|这段代码|补丁/gi,
    hints:
      /\b(code|implement|function|method|class|commit)\b|\w\.([jt]sx?|py|go|rs|java|rb|cpp|cs)\b|代码|实现|函数|提交/gi,
  },
  "architecture-design": {
    label: "A design: the project's structure and docs",
    artifact: "plan.md",
    heading: "Plan",
    signs:
      /\b(architectur(e|al)|(re)?design(ing)?|data model|module boundaries)\b|架构|设计|模块划分|数据模型/gi,
    hints:
      /\b(plan|structure|schema|layers?|microservices?|scal(e|ing|ability))\b|方案|规划|分层|微服务|扩展性/gi,
  },
  "bug-analysis": {
    label: "A bug: logs and code",
    artifact: "analysis.md",
    heading: "Analysis",
    signs:
      /\b(bugs?|crash(es|ed|ing)?|root cause|stack ?trace|traceback|regression|fail(s|ed|ing)|broken|deadlocks?|leak(s|ing)?|hangs|flaky|(type|reference|value|key)error)\b|报错|崩溃|故障|根因|排查|死锁|泄漏|缺陷/gi,
    hints: /\b(errors?|exception|failure|timeouts?|slow|wrong|debug|throws)\b|错误|异常|失败|超时|调试/gi,
  },
  "technical-decision": {
    label: "A decision: the options",
    artifact: "decision.md",
    heading: "Decision",
    signs:
      /\b(vs|versus|should (we|i)|choose|choosing|decide|decision|pros and cons|which (is|one))\b|选型|还是|选择|选哪|要不要|是否应该|决策|取舍/gi,
    hints: /\b(or|which|compare|trade-?offs?|options?|adopt|switch to|migrate to)\b|对比|比较|哪个|权衡/gi,
  },
  "open-discussion": {
    label: "An open discussion: only what you gave",
    artifact: "memo.md",
    heading: "Memo",
    signs: /\b(brainstorm(ing)?|open discussion|retrospective)\b|头脑风暴|聊聊|开放讨论/gi,
    hints: /\b(discuss|thoughts|ideas?|opinion)\b|讨论|想法|看法/gi,
  },
};

const DEPTH =
  /\b(battle(?![- ]tested)|deep(ly)?[- ](review|dive|discuss(ion)?)|in[- ]depth|(multi|multiple|several)[- ]rounds?)\b|深入(讨论|探讨|评审|审查)|深度(讨论|评审|审查)|多轮(?!对话)/gi;
const DENIAL = /(\b(no|not|without|don't|skip)( need| for| an?| the| do| want)* |不(用|要|需要|必)|无需)$/i;

/** Undefined when nothing in the topic tells, or two types are as likely. */
export function inferType(topic: string): TopicType | undefined {
  const text = topic.replace(DEPTH, " ");
  const distinct = (words: RegExp): number => new Set(text.toLowerCase().match(words)).size;
  const [best, second] = Object.entries(TYPES)
    .map(([type, { signs, hints }]) => ({
      type: type as TopicType,
      score: 3 * distinct(signs) + distinct(hints),
    }))
    .sort((a, b) => b.score - a.score);
  return best && best.score > (second?.score ?? 0) ? best.type : undefined;
}

export function roundsFor({ topic, rounds, deep }: ReviewInput): number {
  const asksForDepth = [...topic.matchAll(DEPTH)].some(
    ({ index }) => !DENIAL.test(topic.slice(Math.max(0, index - 30), index)),
  );
  return rounds ?? (deep || asksForDepth ? DEEP_ROUNDS : 1);
}

const UNCOMMITTED = /\b(uncommitted|unstaged|not (yet )?committed|working (tree|copy))\b|未提交|未暂存/i;
/** Not the bare word, which a "staged rollout" has too. */
const STAGED =
  /\bstaged (changes?|work|code|files?|diff|fix|edits?)\b|(\bi|\bis|\bare|\bhave|['’](ve|s)) staged\b|暂存/i;
const COMMITS_TOO =
  /\b(branch|commits?),? (and|including|plus)\b|\b(and|plus) (the|my) (\w+ )?(branch|commits?)\b/i;

/** The part of the work that a topic limits the review to, if it does. */
export function workNamedIn(topic: string): "uncommitted" | "staged" | undefined {
  if (COMMITS_TOO.test(topic)) return undefined;
  if (UNCOMMITTED.test(topic)) return "uncommitted";
  return STAGED.test(topic) ? "staged" : undefined;
}
