import { CODING_AGENT_NAMES, CODING_AGENTS } from "@whytrail/coding-agents";
import { findProgram } from "@whytrail/system";
import { connectedAgents } from "../agents/connected.ts";
import { type DoctorCheck, passed } from "./check.ts";

export const agentsCheck: DoctorCheck = {
  id: "agents",
  title: "Coding agents",
  run(repo) {
    const found = CODING_AGENT_NAMES.filter((name) => findProgram(CODING_AGENTS[name].program, process.env));
    const connections = connectedAgents(repo);
    const connected = connections.map(({ agent }) => agent.name);
    const summary = [
      connected.length > 0 ? `Connected: ${connected.join(", ")}.` : "None is connected.",
      found.length > 0
        ? `Found on PATH: ${found.join(", ")}.`
        : connected.length > 0
          ? "No agent's program is on PATH."
          : "None is on PATH, and commits and search need none.",
    ].join(" ");
    const behind = connections.filter(({ incomplete }) => incomplete.length > 0);
    if (behind.length > 0)
      return {
        status: "warn",
        summary,
        details: behind.map(
          ({ agent, incomplete }) =>
            `${agent.title} lacks some of whytrail's settings in ${incomplete.join(" and ")}`,
        ),
        advice: `Run \`whytrail init --agent ${behind.map(({ agent }) => agent.name).join(",")}\`.`,
      };
    const others = CODING_AGENT_NAMES.filter((name) => !connected.includes(name));
    return {
      ...passed(summary),
      details:
        found.includes("gemini") && others.includes("gemini")
          ? ["gemini turns git hooks off in its shell, so its commits get no entry until it is connected"]
          : [],
      ...(others.length > 0 && {
        advice: `To connect one, run \`whytrail init --agent ${others.join("|")}\`. For any other, create AGENTS.md and run \`whytrail init\`.`,
      }),
    };
  },
};
