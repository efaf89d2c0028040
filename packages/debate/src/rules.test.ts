import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { debateStateMachine } from "./plan.ts";
import { shouldStop } from "./stop.ts";
import { validateRetryProtocol } from "./violations.ts";

const propose = (length = 100) => ({ parsed: true, length, propose: "a queue" });
const challenge = (length = 300) => ({ parsed: true, length, challenge: "it is slow" });
const respond = (length = 100) => ({ parsed: true, length, respond: "it is not" });
const concede = { parsed: true, length: 30, challenge: "LGTM" };
const garbage = { parsed: false, length: 300 };

describe("the plan", () => {
  test.each([
    [{}, "propose codex; challenge gemini; respond codex"],
    [{ layer: "frontend", maxRounds: 4 }, "propose gemini; challenge codex; respond gemini; propose gemini"],
    [{ layer: "fullstack" }, "propose codex,gemini; challenge gemini,codex; respond codex,gemini"],
    [{ architect: "a", adversary: "b", maxRounds: 2 }, "propose a; challenge b"],
  ])("for %j", (options, expected) => {
    const plan = debateStateMachine("jobs", options);
    expect(plan.map(({ kind, voices }) => `${kind} ${voices.map(({ agent }) => agent)}`).join("; ")).toBe(
      expected,
    );
  });

  test.each([
    [" ", {}],
    ["jobs", { maxRounds: 0 }],
    ["jobs", { maxRounds: 11 }],
    ["jobs", { maxRounds: 1.5 }],
    ["jobs", { layer: "mobile" }],
  ])("is refused for %j, %j", (topic, options) => {
    expect(() => debateStateMachine(topic, options)).toThrow(RangeError);
  });
});

describe("stopping", () => {
  test.each([
    ["no rounds", [], 3, null],
    ["one bad round", [garbage], 3, null],
    ["two bad rounds, before the cap", [garbage, garbage], 2, "unparsable"],
    ["two bad rounds apart", [garbage, challenge(), garbage], 5, null],
    ["two empty rounds", [{ parsed: true, length: 9 }, garbage], 5, "unparsable"],
    [
      "a usable half",
      [
        [garbage, propose()],
        [garbage, garbage],
      ],
      5,
      null,
    ],
    ["a concession, before the cap", [propose(), concede], 2, "no-critical"],
    ["a bare verdict", [propose(), { parsed: true, length: 13, verdict: "none" }], 3, "no-critical"],
    ["an unparsed concession", [propose(), { ...concede, parsed: false }], 3, null],
    ["a proposer's verdict", [{ ...propose(), challenge: "LGTM", verdict: "none" }], 3, null],
    [
      "a responder's words",
      [propose(), challenge(), { ...respond(), respond: "LGTM", verdict: "none" }],
      5,
      null,
    ],
    ["a stated kind", [{ ...concede, kind: "propose" }], 3, null],
    ["both challengers", [propose(), { turns: [concede, concede] }], 3, "no-critical"],
    ["one of two challengers", [propose(), [concede, challenge()]], 3, null],
    ["a challenger that failed", [propose(), [concede, garbage]], 3, null],
    ["no challenger", [propose(), []], 3, null],
    ["an architect's error", [{ ...propose(), status: "error" }, concede], 3, null],
    ["a verdict beside a risk", [propose(), { ...challenge(), verdict: "none" }], 3, null],
    ["a blocked agent", [{ parsed: true, length: 9, blocked: "no access" }], 3, "blocked"],
    [
      "a closing concession",
      [propose(), challenge(), respond(), { closing: true, turns: [concede] }],
      3,
      "no-critical",
    ],
    [
      "a closing objection",
      [propose(), challenge(), respond(), { closing: true, turns: [challenge()] }],
      3,
      "max-rounds",
    ],
    ["the cap, before convergence", [propose(), challenge(100), respond(100)], 3, "max-rounds"],
    ["19% apart", [propose(), challenge(100), respond(81)], 5, "length-converged"],
    ["20% apart", [propose(), challenge(100), respond(80)], 5, null],
    ["an open challenge of the same length", [propose(100), challenge(100)], 5, null],
    ["a new proposal of the same length", [propose(), challenge(), respond(100), propose(100)], 5, null],
    [
      "the longer replies",
      [propose(), [challenge(9), challenge(99)], [respond(99), respond(50)]],
      5,
      "length-converged",
    ],
    ["a missing response", [propose(), challenge(300), [respond(300), garbage]], 5, null],
    ["garbage of the same length", [propose(), garbage, respond(300)], 5, null],
  ])("%s", (_, rounds, cap, reason) => expect(shouldStop(rounds, cap)).toBe(reason));

  test("it always stops by the cap, and only a round of concessions is agreement", () => {
    const turn = fc.constantFrom(propose(), challenge(), respond(), concede, garbage);
    const rounds = fc.array(fc.array(turn, { maxLength: 2 }), { minLength: 1, maxLength: 10 });
    fc.assert(
      fc.property(rounds, (played) => {
        const reason = shouldStop(played, played.length);
        expect(reason).not.toBeNull();
        if (reason === "no-critical") expect(new Set(played.at(-1))).toEqual(new Set([concede]));
      }),
      { seed: 5, numRuns: 300 },
    );
  });
});

test.each([
  [propose(), []],
  [{ ...propose(), substituted: { wanted: "codex", reason: "not installed" } }, []],
  [{ parsed: true, length: 13, verdict: "none" }, []],
  [{ ...garbage, degraded: { attempts: 3, reason: "unknown model gpt-9" } }, []],
  [{ ...garbage, blocked: "no access" }, []],
  [garbage, ["parse-failed-no-degraded"]],
  [{ parsed: true, length: 10, status: "ok", propose: " " }, ["silent-success"]],
  [{ ...propose(), degraded: { attempts: 2, reason: "429" } }, ["insufficient-attempts"]],
  [{ ...garbage, degraded: { attempts: 3, reason: " Unknown " } }, ["missing-reason"]],
  [{ ...garbage, degraded: { attempts: 3, reason: "N/A" } }, ["missing-reason"]],
  [{ ...garbage, degraded: { attempts: 1, reason: "" } }, ["insufficient-attempts", "missing-reason"]],
])("the retry protocol for %j", (turn, kinds) => {
  expect(validateRetryProtocol([propose(), [challenge(), turn]])).toMatchObject(
    kinds.map((kind) => ({ round: 2, kind })),
  );
});
