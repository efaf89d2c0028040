import type { HookProtocol } from "./hook-types.ts";
import type { TranscriptFormat } from "./transcripts/types.ts";

export const CODING_AGENT_NAMES = ["claude", "codex", "gemini", "cursor", "copilot", "opencode"] as const;
export type CodingAgentName = (typeof CODING_AGENT_NAMES)[number];

/** All that whytrail knows of one coding agent. */
export interface CodingAgent {
  name: CodingAgentName;
  /** What its makers call it. */
  title: string;
  /** Its command on PATH. */
  program: string;
  /** An entry's `producer.tool` for its commits. */
  producer: string;
  /** What it sets for the commands that it runs: one that is always there, and one with the conversation's id. */
  variables: { marker: string; conversation?: string };
  /** The file of instructions that it reads, from the repository's root. */
  instructions: string;
  /** What `init --agent` adds to the project. */
  settings: AgentSetting[];
  /** What the user must still do. `init` never grants an agent's trust for them. */
  lastStep: string;
  hooks: HookProtocol;
  /** Absent when whytrail cannot read its conversations. */
  transcripts?: TranscriptFormat;
}

export type AgentSetting = JsonServer | TomlServer | JsonHook | OwnFile;

interface InFile {
  /** From the repository's root. */
  file: string;
}

interface InJsonFile extends InFile {
  /** What a new file starts with. */
  blank?: object;
}

/** The MCP server, as a member of the object at the key `list`. */
export interface JsonServer extends InJsonFile {
  kind: "json-server";
  list: string;
  server: object;
}

/** The MCP server, as a table of Codex's TOML. */
export interface TomlServer extends InFile {
  kind: "toml-server";
}

/** An element of the array `hooks.<event>`. */
export interface JsonHook extends InJsonFile {
  kind: "json-hook";
  event: string;
  /** The shell line in `entry`, by which it is found again. */
  command: string;
  entry: object;
}

/** A file that is whytrail's alone, and is known by its first line. */
export interface OwnFile extends InFile {
  kind: "own-file";
  text: string;
}
