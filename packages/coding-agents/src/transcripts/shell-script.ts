/** One command of a shell script. Nothing in it is expanded. */
export interface ShellCommand {
  words: string[];
  /** The text of its here-document. */
  input?: string;
  /** The file that `>` or `>>` sends its output to. */
  output?: string;
  /** The operator after it. A line feed is given as `;`. */
  next: string;
}

const TOKEN =
  /[ \t\r]+|\\\n|#.*|(\n|&&|\|\||\|&?|[;()]|&(?!>))|(<<<|<<-?|&>>?|\d?(?:>>|>[|&]?|<&?))|(?=[\s\S])/y;
const WORD_END = /[ \t\r\n;&|()<>]/;
const PLAIN = /[^ \t\r\n;&|()<>'"\\$]+/y;
const PLAIN_IN_QUOTES = /[^"\\$]+/y;
const MAX_DEPTH = 16;

class Script {
  readonly #text: string;
  #at = 0;

  constructor(text: string) {
    this.#text = text;
  }

  /** Inside `$(`, it ends at the closing bracket. */
  commands(depth: number): ShellCommand[] {
    const commands: ShellCommand[] = [];
    let command: ShellCommand = { words: [], next: "" };
    let documents: { owner: ShellCommand; end: string; stripsTabs: boolean }[] = [];
    let redirection = "";
    let brackets = 0;
    while (this.#at < this.#text.length) {
      const [token, operator, redirect] = this.#match(TOKEN) ?? [];
      if (operator === ")" && brackets-- === 0 && depth > 0) break;
      if (operator) {
        if (operator === "(") brackets++;
        const next = operator === "\n" ? ";" : operator;
        if (command.words.length > 0 || operator === "(" || operator === ")")
          commands.push(Object.assign(command, { next }));
        command = { words: [], next: "" };
        if (operator !== "\n") continue;
        for (const { owner, end, stripsTabs } of documents) owner.input = this.#document(end, stripsTabs);
        documents = [];
      } else if (redirect) redirection = redirect;
      else if (!token) {
        const word = this.#word(depth);
        if (/^<<-?$/.test(redirection))
          documents.push({ owner: command, end: word, stripsTabs: redirection === "<<-" });
        else if (/^1?>[>|]?$/.test(redirection)) command.output = word;
        else if (!redirection) command.words.push(word);
        redirection = "";
      }
    }
    return command.words.length > 0 ? [...commands, command] : commands;
  }

  #match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#text);
    if (found) this.#at = pattern.lastIndex;
    return found;
  }

  #upTo(end: string): string {
    const found = this.#text.indexOf(end, this.#at);
    const passed = this.#text.slice(this.#at, found < 0 ? undefined : found);
    this.#at += passed.length + 1;
    return passed;
  }

  #document(end: string, stripsTabs: boolean): string {
    let content = "";
    while (this.#at < this.#text.length) {
      const line = stripsTabs ? this.#upTo("\n").replace(/^\t+/, "") : this.#upTo("\n");
      if (line === end) break;
      content += `${line}\n`;
    }
    return content;
  }

  #word(depth: number): string {
    let word = "";
    let isQuoted = false;
    while (this.#at < this.#text.length) {
      word += this.#match(isQuoted ? PLAIN_IN_QUOTES : PLAIN)?.[0] ?? "";
      const character = this.#text.charAt(this.#at);
      if (!isQuoted && WORD_END.test(character)) break;
      this.#at++;
      if (character === '"') isQuoted = !isQuoted;
      else if (character === "'") word += this.#upTo("'");
      else if (character === "\\") word += this.#text.charAt(this.#at++);
      else if (character === "$" && this.#text[this.#at] === "(" && depth < MAX_DEPTH) {
        this.#at++;
        this.commands(depth + 1);
        word += "$()";
      } else word += character;
    }
    return word;
  }
}

/** A subshell's brackets come as the operators of commands, which may have no words. */
export const shellCommands = (script: string): ShellCommand[] => new Script(script).commands(0);
