import type { CliKind } from "../../packages/agents/src/cli/definition.ts";
import type { ToolCall } from "./protocols.ts";

/** The call that a model would make through each CLI. Paths are absolute. */
interface Tools {
  shell(command: string): ToolCall;
  read(path: string): ToolCall;
  search(pattern: string, folder: string): ToolCall;
  /** claude replaces only a file that it has read. */
  write(path: string, content: string): ToolCall;
}

const exec = (cmd: string) => ({ tool: "exec_command", input: { cmd, login: false } });

export const TOOLS: Record<CliKind, Tools> = {
  claude: {
    shell: (command) => ({ tool: "Bash", input: { command } }),
    read: (file_path) => ({ tool: "Read", input: { file_path } }),
    search: (pattern, path) => ({ tool: "Grep", input: { pattern, path, output_mode: "content" } }),
    write: (file_path, content) => ({ tool: "Write", input: { file_path, content } }),
  },
  codex: {
    shell: exec,
    read: (path) => exec(`cat '${path}'`),
    search: (pattern, folder) => exec(`grep -r '${pattern}' '${folder}'`),
    write(path, content) {
      const lines = content.replace(/\n$/, "").replace(/^/gm, "+");
      return exec(
        `apply_patch <<'PATCH'\n*** Begin Patch\n*** Add File: ${path}\n${lines}\n*** End Patch\nPATCH`,
      );
    },
  },
  gemini: {
    shell: (command) => ({ tool: "run_shell_command", input: { command } }),
    read: (file_path) => ({ tool: "read_file", input: { file_path } }),
    search: (pattern, dir_path) => ({ tool: "grep_search", input: { pattern, dir_path } }),
    write: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
  },
};
