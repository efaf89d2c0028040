import type { Work } from "../../gate.ts";
import { statusOf } from "./rules.ts";
import type { CaseResult, CaseScope, TestCase, TestRound } from "./schema.ts";
import { inWaves } from "./waves.ts";

type CaseState = Omit<CaseResult, "id" | "title" | "scope">;

/** Where each case stands, and the rounds that led there. A replay builds it again from the stored steps. */
export class CaseBoard {
  readonly cases: readonly TestCase[];
  readonly rounds: TestRound[] = [];
  private readonly states = new Map<string, CaseState>();
  /** Cases that may not be skipped: core ones, those that others need, and those that have run a test before. */
  private readonly required: Set<string>;

  constructor(cases: readonly TestCase[]) {
    this.cases = cases;
    this.required = new Set(
      cases.flatMap(({ id, scope, depends_on }) => (scope === "core" ? id : depends_on)),
    );
  }

  of(id: string): CaseState {
    return this.states.get(id) ?? { status: "not-run" };
  }

  with(...statuses: CaseState["status"][]): TestCase[] {
    return this.cases.filter(({ id }) => statuses.includes(this.of(id).status));
  }

  /** The cases that keep the gate from passing. */
  open(): TestCase[] {
    return this.with("failed", "blocked", "skipped").filter(
      ({ id }) => this.of(id).status !== "skipped" || this.required.has(id),
    );
  }

  passedOnOtherThan(code: string): TestCase[] {
    return this.with("passed").filter(({ id }) => this.of(id).code !== code);
  }

  /** Runs cases wave by wave, the core ones first. */
  async run(
    work: Work,
    cases: readonly TestCase[],
    pass: { scope: CaseScope; round: number; closing: boolean; code: string },
  ): Promise<void> {
    const inScope = (wanted: CaseScope) => inWaves(cases.filter(({ scope }) => scope === wanted));
    for (const wave of [...inScope("core"), ...inScope("noncore")])
      await Promise.all(
        wave.map(async (one) => this.states.set(one.id, await this.runCase(work, one, pass.code))),
      );
    const ids = (status: CaseState["status"]) =>
      cases.flatMap(({ id }) => (this.of(id).status === status ? id : []));
    const [passed, failed] = [ids("passed"), ids("failed")];
    for (const id of [...passed, ...failed]) this.required.add(id);
    this.rounds.push({
      ...pass,
      failures: this.open().length,
      passed,
      failed,
      skipped: ids("skipped"),
      blocked: ids("blocked"),
    });
  }

  private async runCase(work: Work, one: TestCase, code: string): Promise<CaseState> {
    const unmet = one.depends_on.find((id) => this.of(id).status !== "passed");
    if (unmet) return { status: "blocked", reason: `It was not run, because "${unmet}" did not pass.` };
    const result = await work.command(`case-${this.cases.indexOf(one) + 1}`, one.command);
    const state = { ...statusOf(result), code };
    return state.status === "passed" ? state : { ...state, output: result.output };
  }
}
