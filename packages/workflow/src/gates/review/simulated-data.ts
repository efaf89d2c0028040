import { counted } from "@whytrail/system/wording";
import * as z from "zod/mini";
import type { Gate } from "../../gate.ts";
import { DATA_SIMULATOR } from "../../prompts/data-simulator.ts";
import { WORKFLOW_FORMAT } from "../../schema.ts";
import { storeJson } from "../own-files.ts";
import { fixTogether } from "./code.ts";
import { mustFix } from "./findings.ts";
import { jointOpinions, type LensOpinion } from "./joint.ts";
import { reviewLoop } from "./loop.ts";
import { earlierFixtures, type Fixture, SIMULATION } from "./replies.ts";
import { codeSubject } from "./subject.ts";

const SIMULATED_FILE = "simulated-data.json";

export const simulatedDataSchema = z.object({
  version: z.literal(WORKFLOW_FORMAT),
  /** A model read the code with this data in mind. Nothing ran it. */
  executed: z.literal(false),
  fixtures: z.array(
    z.object({
      name: z.string(),
      data: z.unknown(),
      expected: z.string(),
      walkthrough: z.string(),
      holds: z.boolean(),
    }),
  ),
});

function stored(fixtures: readonly Fixture[]): z.infer<typeof simulatedDataSchema> {
  const withData = fixtures.map(({ name, json, ...rest }) => ({ name, data: JSON.parse(json), ...rest }));
  return { version: WORKFLOW_FORMAT, executed: false, fixtures: withData };
}

export const simulatedData: Gate = {
  async judge(gateWork) {
    const role = DATA_SIMULATOR;
    let fixtures: Fixture[] = [];
    const verdict = await reviewLoop(gateWork, {
      subject: (work) => codeSubject(work, ["spec.md", "use-cases.md"]),
      fix: fixTogether,
      async review(work, given) {
        const material = { ...given, ...earlierFixtures(fixtures) };
        const [share] = await jointOpinions(work, "simulated-data", given);
        const opinion: LensOpinion = share ?? {
          role,
          turn: await work.ask(role.name, { role, material, reply: SIMULATION }),
        };
        const { turn } = opinion;
        if (!turn.ok) return [opinion];
        fixtures = turn.value.fixtures ?? [];
        await storeJson(work, "store", SIMULATED_FILE, stored(fixtures));
        // A fixture with the wrong outcome blocks, whether or not the model also lists a finding.
        const unreported =
          mustFix(turn.value.findings).length > 0 ? [] : fixtures.filter(({ holds }) => !holds);
        const implied = unreported.map(({ name, json, expected, walkthrough }) => ({
          severity: "must-fix" as const,
          text: `The code mishandles the fixture "${name}". Expected: ${expected} Found: ${walkthrough} Data: ${json}`,
        }));
        return [{ ...opinion, implied }];
      },
    });
    if (fixtures.length === 0) return verdict;
    const how = `A model traced ${counted(fixtures.length, "fixture")} (${SIMULATED_FILE}) through the code by reading it. Nothing was executed.`;
    return { ...verdict, reason: `${verdict.reason} ${how}` };
  },
};
