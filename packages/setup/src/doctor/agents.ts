import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Check, ok } from "./check.ts";

const AGENTS = ["claude", "codex", "gemini"];

/** Looks on PATH, and starts nothing. */
function isInstalled(name: string): boolean {
  const endings = process.platform === "win32" ? [".cmd", ".exe"] : [""];
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.some((folder) => endings.some((ending) => existsSync(join(folder, name + ending))));
}

export const agentsCheck: Check = {
  id: "agents",
  title: "Coding agents",
  run() {
    const found = AGENTS.filter(isInstalled);
    return {
      ...ok(
        found.length > 0
          ? `Found on PATH: ${found.join(", ")}.`
          : "None found on PATH. Capture and search need none.",
      ),
      details: found.includes("gemini")
        ? ["gemini turns git hooks off in its shell, so its commits get no entry"]
        : [],
      advice:
        "To connect one, create CLAUDE.md, AGENTS.md or GEMINI.md and run `whytrail init`, which adds the instructions.",
    };
  },
};
