import type { Source } from "./source.ts";

/** A package, module or image that a file asks for. */
export interface Reference {
  spec: string;
  /** Where it stands in the text. */
  at: number;
  /** A name within a module, such as `os.system`. No rule for naming packages applies to it. */
  isMember?: boolean;
}

const SCRIPT = /(?<![\w$.])(?:from|import|(?:require|import)\s?\()\s{0,80}["'`]([^\s"'`]{1,200})["'`]/g;

function scriptImports({ uncommented, code }: Source): Reference[] {
  return [...uncommented.matchAll(SCRIPT)].flatMap(({ 0: all, 1: path = "", index }) => {
    if (code[index] === " " || /^(?:[./~#$]|@\/)/.test(path)) return [];
    const head = code.slice(Math.max(0, index - 400), index);
    // Types are gone when the program runs.
    if (/\b(?:import|export) type (?:\{[^{}]*\}|\w+|\* as \w+) $/.test(head)) return [];
    const parts = path.replace(/^(?:node|npm|bun):/, "").split("/");
    const spec = parts.slice(0, path.startsWith("@") ? 2 : 1).join("/");
    const list = /\{[^{}]*\} (?:= )?$/.exec(head);
    const start = index - (list?.[0].length ?? 0);
    const members = [...(list?.[0] ?? "").matchAll(/\w+/g)].map((name) => ({
      spec: `${spec}.${name[0]}`,
      at: start + name.index,
      isMember: true,
    }));
    return [{ spec, at: index + all.length - 1 }, ...members];
  });
}

function pythonImports({ code, uncommented }: Source): Reference[] {
  const plain = [...code.matchAll(/^[ \t]*(?:from (\w[\w.]*) )?import ([^\n;]*)/gm)].flatMap(
    ({ 1: from, 2: list = "", index: at }) => {
      const names = list.split(",").flatMap((item) => /\w[\w.]*/.exec(item)?.[0] ?? []);
      const paths = from ? [from, ...names.map((name) => `${from}.${name}`)] : names;
      return paths.flatMap((path) => [
        { spec: path.split(".")[0] ?? "", at },
        { spec: path, at, isMember: true },
      ]);
    },
  );
  const dynamic = [...uncommented.matchAll(/\b(?:import_module|__import__)\(["'](\w+)/g)];
  return [...plain, ...inCode(dynamic, code)];
}

function goImports({ uncommented, code }: Source): Reference[] {
  return [...uncommented.matchAll(/^import\s?(?:\([^)]*|.*)/gm)].flatMap(({ 0: block, index }) =>
    code[index] === " "
      ? []
      : [...block.matchAll(/"([^\s"]+)"/g)].map((one) => ({ spec: one[1] ?? "", at: index + one.index })),
  );
}

/** A crate needs no `use`: any path may start with its name, unless the file has a module of that name. */
function rustImports({ code }: Source): Reference[] {
  const uses = [...code.matchAll(/\buse (?:crate|self|super)::[^;]*|\bmod \w+/g)];
  const own = new Set(uses.flatMap(([use]) => use.match(/\w+/g) ?? []));
  return [...code.matchAll(/(?<![\w:.])([a-z]\w*)::|\b(?:use|extern crate) (\w+)(?=;| as )/g)]
    .map(({ 1: root, 2: whole, index }) => ({ spec: root ?? whole ?? "", at: index }))
    .filter(({ spec }) => !own.has(spec));
}

const inCode = (matches: RegExpExecArray[], code: string): Reference[] =>
  matches.flatMap(({ 1: spec = "", index: at }) => (code[at] === " " ? [] : { spec, at }));

/** What a file imports, apart from relative paths. */
export function readImports(source: Source): Reference[] {
  switch (source.language) {
    case "js":
    case "markup":
      return scriptImports(source);
    case "python":
      return pythonImports(source);
    case "go":
      return goImports(source);
    case "rust":
      return rustImports(source);
    case "ruby":
      return inCode([...source.uncommented.matchAll(/\b(?:require|gem) ["']([\w-]+)/g)], source.code);
    default:
      return [];
  }
}
