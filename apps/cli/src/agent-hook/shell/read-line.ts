import { existsSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { decodeLossy, readIfPresent } from "@whytrail/system";
import { type Command, forEachChild, parse, type Redirection, type SyntaxNode } from "unbash";
import { echoOutput, printfOutput } from "./printers.ts";
import { type Expansions, hereDocText, joinKnown, type Known, wordArguments, wordText } from "./words.ts";

/** A program that a command line would start. */
export interface ProgramCall {
  /** Without its folder. */
  name: string;
  args: Known[];
  cwd: Known;
  /** The variables that the line itself sets. */
  variables: ReadonlyMap<string, Known>;
  stdin: Known;
  /** The files that the line has written by then, by absolute path. */
  written: ReadonlyMap<string, Known>;
}

/** What a subshell has a copy of. */
interface Scope {
  cwd: Known;
  variables: ReadonlyMap<string, Known>;
}

const MAX_FILE_BYTES = 1024 * 1024;
/** Programs that start the rest of their arguments, each with its options that take a value. */
const WRAPPERS = new Map([
  ["env", ["-u", "--unset"]],
  ["timeout", ["-k", "-s"]],
  ["nice", ["-n"]],
  ["npx", ["-p", "--package"]],
  ...["command", "exec", "nohup", "time", "bunx", "pnpm", "yarn", "npm", "node"].map(
    (name): [string, string[]] => [name, []],
  ),
]);

/**
 * The programs that a Bash command line would start, in order, found without running anything. Every branch counts as
 * taken. A line with a syntax error starts none.
 */
export function readCommandLine(line: string, cwd: string): ProgramCall[] {
  const reader = new LineReader();
  reader.script(line, { cwd, variables: new Map() });
  return reader.calls;
}

/** A file's text as a program would find it. */
export function fileText({ cwd, written }: Pick<ProgramCall, "cwd" | "written">, name: Known): Known {
  const path = pathFrom(cwd, name);
  if (path === undefined || written.has(path)) return path && written.get(path);
  const stats = statSync(path, { throwIfNoEntry: false });
  const bytes = stats?.isFile() && stats.size <= MAX_FILE_BYTES ? readIfPresent(path) : undefined;
  return bytes && decodeLossy(bytes);
}

export function pathFrom(cwd: Known, name: Known): Known {
  if (name === undefined) return undefined;
  return cwd === undefined && !name.startsWith("/") ? undefined : resolve(cwd ?? "", name);
}

/** Each method returns what its part of the line prints. */
class LineReader {
  readonly calls: ProgramCall[] = [];
  #written: ReadonlyMap<string, Known> = new Map();
  #temporaryFiles = 0;

  script(text: string, scope: Scope): Known {
    const script = parse(text);
    return script.errors?.length ? undefined : this.#node(script, scope, undefined);
  }

  #node(node: SyntaxNode, scope: Scope, stdin: Known): Known {
    switch (node.type) {
      case "Command":
        return this.#redirected(node.redirects, scope, stdin, (input) => this.#command(node, scope, input));
      case "Redirected":
        return this.#redirected(node.redirects, scope, stdin, (input) =>
          this.#node(node.command, scope, input),
        );
      case "Pipeline":
        return node.commands.reduce((input, one) => this.#node(one, { ...scope }, input), stdin);
      case "Subshell":
        return this.#node(node.body, { ...scope }, stdin);
      case "Function":
        return "";
      case "AndOr": {
        // `cd app || cd ..` and `git add x || git add -A` are read as if the first had worked.
        const reached = node.commands.filter(
          (one, at) => node.operators[at - 1] !== "||" || /\bcommit\b/.test(commandWords(one)),
        );
        return joinKnown(reached.map((one) => this.#node(one, scope, stdin)));
      }
      default: {
        const outputs: Known[] = [];
        forEachChild(node, (child) => void outputs.push(this.#node(child, scope, stdin)));
        return joinKnown(outputs);
      }
    }
  }

  #expansions(scope: Scope): Expansions {
    return {
      variable: (name) => {
        if (scope.variables.has(name)) return scope.variables.get(name);
        return name === "PWD"
          ? scope.cwd
          : name === "HOME" || name === "TMPDIR"
            ? process.env[name]
            : undefined;
      },
      output: (script) => this.#node(script, { ...scope }, undefined),
    };
  }

  #redirected(
    redirects: readonly Redirection[],
    scope: Scope,
    stdin: Known,
    run: (stdin: Known) => Known,
  ): Known {
    const shell = this.#expansions(scope);
    let input = stdin;
    let output: { name: Known; appends: boolean } | undefined;
    for (const redirect of redirects) {
      if (redirect.type === "HereDoc") {
        input = hereDocText(redirect, shell);
        continue;
      }
      const { operator, descriptor, target } = redirect;
      const name = target && wordText(target, shell);
      const isStdout = !descriptor || (descriptor.type === "FileDescriptor" && descriptor.value === 1);
      if (operator === "<<<") input = joinKnown([name, "\n"]);
      else if (operator === "<") input = this.#read(scope, name);
      else if (isStdout && /^&?>[>|]?$/.test(operator)) output = { name, appends: operator.endsWith(">>") };
    }
    const printed = run(input);
    if (!output) return printed;
    this.#write(scope, output.name, printed, output.appends);
    return "";
  }

  #read({ cwd }: Scope, name: Known): Known {
    return fileText({ cwd, written: this.#written }, name);
  }

  #write(scope: Scope, name: Known, text: Known, appends: boolean): void {
    const path = pathFrom(scope.cwd, name);
    if (path === undefined) return;
    const before = appends && (this.#written.has(path) || existsSync(path)) ? this.#read(scope, path) : "";
    this.#written = new Map(this.#written).set(path, joinKnown([before, text]));
  }

  #command({ name, prefix, args }: Command, scope: Scope, stdin: Known): Known {
    const shell = this.#expansions(scope);
    const assigned = prefix.flatMap((one) => (one.type === "Assignment" ? one : []));
    const declared = /^(?:export|declare|local|readonly)$/.test(name?.value ?? "")
      ? args.filter((one) => one.type === "Assignment")
      : [];
    const variables = new Map(scope.variables);
    for (const { name, value, append } of [...assigned, ...declared]) {
      const text = value.type === "Word" ? wordText(value, shell) : undefined;
      variables.set(name, append ? joinKnown([variables.get(name), text]) : text);
    }
    if (!name || declared.length > 0) {
      scope.variables = variables;
      // `$(< file)` prints the file.
      return name || assigned.length > 0 ? "" : stdin;
    }
    const argv = [name, ...args].flatMap((word) => wordArguments(word, shell));
    return this.#call(argv, assigned.length > 0 ? { ...scope, variables } : scope, stdin);
  }

  #call([program, ...args]: Known[], scope: Scope, stdin: Known): Known {
    const name = (program ?? "").replace(/^.*[/\\]|\.(?:exe|cjs)$|@[\w.]+$/g, "");
    if (WRAPPERS.has(name)) return this.#wrapped(name, args, { ...scope }, stdin);
    const operands = args.filter((arg) => !arg?.startsWith("-") || arg === "-");
    switch (name) {
      case "bash":
      case "sh":
      case "zsh":
      case "dash": {
        const at = args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg ?? ""));
        const text = at >= 0 ? args[at + 1] : operands.length === 0 ? stdin : undefined;
        return text && this.script(text, { ...scope });
      }
      case "cd":
      case "pushd":
      case "popd":
        scope.cwd = operands[0] === "-" ? undefined : pathFrom(scope.cwd, operands[0]);
        return "";
      case "pwd":
        return scope.cwd;
      case "echo":
        return echoOutput(args);
      case "printf":
        return printfOutput(args);
      case "cat":
        if (operands.length === 0) return stdin;
        return joinKnown(operands.map((file) => (file === "-" ? stdin : this.#read(scope, file))));
      case "tee":
        for (const file of operands) this.#write(scope, file, stdin, args.includes("-a"));
        return stdin;
      case "mktemp":
        return join(tmpdir(), `whytrail-stand-in-${++this.#temporaryFiles}`);
      default:
        this.calls.push({ name, args, ...scope, stdin, written: this.#written });
        return name === "git" && args.join(" ") === "rev-parse --show-toplevel"
          ? rootOf(scope.cwd)
          : undefined;
    }
  }

  #wrapped(name: string, args: Known[], scope: Scope, stdin: Known): Known {
    let at = 0;
    for (; at < args.length; at++) {
      const arg = args[at] ?? "";
      const [, variable, value] = /^(\w+)=(.*)$/s.exec(arg) ?? [];
      if (variable) scope.variables = new Map(scope.variables).set(variable, value);
      else if (name === "env" && arg === "-C") scope.cwd = pathFrom(scope.cwd, args[++at]);
      else if (name === "command" && /^-[vV]$/.test(arg)) return undefined;
      else if (WRAPPERS.get(name)?.includes(arg)) at++;
      else if (!/^-|^[\d.]+[smh]?$/.test(arg)) break;
    }
    return this.#call(args.slice(at), scope, stdin);
  }
}

function commandWords(node: SyntaxNode): string {
  if (node.type === "Command") return node.args.map(({ text }) => text).join(" ");
  const inner: string[] = [];
  forEachChild(node, (child) => void inner.push(commandWords(child)));
  return inner.join(" ");
}

function rootOf(folder: Known): Known {
  if (folder === undefined || existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : rootOf(dirname(folder));
}
