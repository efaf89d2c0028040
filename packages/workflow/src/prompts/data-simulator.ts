import { lens } from "./lens.ts";

export const DATA_SIMULATOR = lens({
  name: "workflow-data-simulator",
  key: "data",
  gate: "simulated-data",
  opening: "You are checking a change against data. Nothing is executed.",
  checks: `By reading alone, walk made-up data through the code. Write 3 to 10 fixtures from the spec and the use cases: the ordinary case, the boundaries, empty and malformed input, and the states that real data gets into. Use realistic, invented values, and no real person or credential. For each:

- name: a few words.
- json: the input and any stored state, as the text of a JSON object that names each part, such as {"cart": {"items": []}}.
- expected: the outcome that the spec requires. Work it out from the spec before you read the code.
- walkthrough: the functions and branches that this data passes through, with the values along the way, up to the outcome that the code gives.
- holds: true only if that outcome is the expected one.

Add a must-fix finding for each fault that a walk shows. If earlier fixtures are given, walk them again and keep them all.`,
});
