import { findProgram } from "@whytrail/system";
import { connectedAgents } from "../agents/connect.ts";
import { AGENT_NAMES } from "../agents/names.ts";
import { type DoctorCheck, passed } from "./check.ts";

export const agentsCheck: DoctorCheck = {
  id: "agents",
  title: "Coding agents",
  run(repo) {
    const found = AGENT_NAMES.filter((name) => findProgram(name, process.env));
    const connected = connectedAgents(repo);
    const summary = [
      connected.length > 0 ? `Connected: ${connected.join(", ")}.` : "None is connected.",
      found.length > 0
        ? `Found on PATH: ${found.join(", ")}.`
        : "None found on PATH. Capture and search need none.",
    ];
    const others = AGENT_NAMES.filter((name) => !connected.includes(name));
    return {
      ...passed(summary.join(" ")),
      details: [...found, ...connected].includes("gemini")
        ? [
            "gemini turns git hooks off in its shell, so notes about its commits wait for your next commit or `whytrail flush`",
          ]
        : [],
      ...(others.length > 0 && {
        advice: `To connect one, run \`whytrail init --agent ${others.join("|")}\`. For any other, create AGENTS.md and run \`whytrail init\`.`,
      }),
    };
  },
};
