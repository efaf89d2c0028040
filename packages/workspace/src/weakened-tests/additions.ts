import { type CodeItem, quote, wordsInCode } from "./outline.ts";
import type { WeakeningFinding } from "./types.ts";

const LEAVES =
  /(?:^|[^\w.$])(?:return|continue|break|goto|next|exit|yield)\b(?![(=.])|\breturn\(|^(?:done|resolve)\(\)$/;
const SWALLOWS =
  /^(?:except|finally|rescue|begin$|=begin|__END__|set\+e|trap |(?:if|while) ?\(?(?:false|0)\b|unless true)/;
const MOCKS =
  /^(?:await )?(?:(?:vi|jest)\.(?:mock|doMock|unstable_mockModule|stubGlobal)|mock\.module)\(|\bautouse=True|^func TestMain\(/;
const STUBS =
  /\b(?:monkeypatch\.setattr|(?:mocker|mock)\.patch|(?:vi|jest)\.spyOn|mock\.method|sinon\.stub)\b|\.mock(?:Return|Resolved|Impl)/;
const DEFINES = /(?:^|[ )\]])(?:function\*?|def|class|fn|func) ([\w$]+)/;
const ASSIGNS = /^(?:export )?(?:(?:const|let|var|local|mut)\b ?){0,2}([^=(]{1,300}?)(?:[-+*/:]?=)(?![=>])/;
const EMPTIES = /^(?:del|delete) ([\w$]+)|^([\w$]+)\.(?:pop|shift|splice|clear|remove)\(/;
const TEST_NAME = /^test|Tests?(?:Case)?$/i;

/** What runs when the statement does: not the bodies of the functions in it. */
function reached(item: CodeItem): string[] {
  const inner = item.groups.flatMap((group) => (group.isBlock && !group.isFunction ? group.items : []));
  return [item.head, ...inner.flatMap(reached)];
}

/** The statements of a hook's body, without those that declare its own variables. */
function statementsIn(item: CodeItem): CodeItem[] {
  return item.groups.flatMap(({ isBlock, items }) =>
    isBlock ? items.filter(({ head }) => !/^(?:const|let|var)\b/.test(head)) : items.flatMap(statementsIn),
  );
}

function namesSetBy(item: CodeItem): string[] {
  const defined = DEFINES.exec(item.head)?.[1];
  if (defined && !/^[^@#][^=]*=/.test(item.head)) return [defined];
  const emptied = EMPTIES.exec(item.code);
  if (emptied) return [emptied[1] ?? emptied[2] ?? ""];
  if (/^(?:for|if|while|with|@|#)\W/.test(item.head) || !ASSIGNS.test(item.head)) return [];
  const target = ASSIGNS.exec(item.code)?.[1] ?? "";
  // `self.total = 0` sets total, `result.total = 0` changes result, and `let a: Sum` does not set Sum.
  const names = target.replace(/\b(?:self|this|globalThis|global|window)\./g, "").replace(/[.:]\w+/g, "");
  return wordsInCode(names).filter((name) => name !== "_" && name !== "exports");
}

export interface Surroundings {
  /** The words of the old statements that this one can affect. */
  used: ReadonlySet<string>;
  /** Whether an old statement follows it. */
  precedesOld: boolean;
}

/** Whether a new statement among old ones keeps them from running, or changes what they mean. */
export function judgeAddition(item: CodeItem, { used, precedesOld }: Surroundings): WeakeningFinding[] {
  const found = (kind: WeakeningFinding["kind"], what: string): WeakeningFinding[] => [
    { kind, detail: `${quote(item)} ${what}` },
  ];
  const lines = reached(item);
  if (SWALLOWS.test(item.code) || (precedesOld && lines.some((line) => LEAVES.test(line)))) {
    return found("bypassed-assertion", "can keep existing assertions from running or failing");
  }
  const isHook = /^(?:before(?:Each|All)?\(|def (?:setUp|setup))/.test(item.head);
  const stubs =
    (isHook ||
      (precedesOld &&
        item.groups.every(({ isBlock }) => !isBlock) &&
        !/^(?:it|test|describe)\b/.test(item.head))) &&
    STUBS.test(item.code);
  if (stubs || MOCKS.test(item.code))
    return found("stubbed-assertion", "replaces code that existing tests run");
  const setters = isHook ? [item, ...statementsIn(item)] : [item];
  const name = setters.flatMap(namesSetBy).find((one) => used.has(one));
  if (name === undefined) return [];
  return TEST_NAME.test(name)
    ? found("duplicate-test", `overrides ${name}`)
    : found("stubbed-assertion", `gives a new meaning to ${name}, which existing tests use`);
}
