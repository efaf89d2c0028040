/** A family of languages that write comments and strings alike. */
export type SourceLanguage =
  | "js"
  | "c"
  | "jvm"
  | "go"
  | "rust"
  | "php"
  | "css"
  | "scss"
  | "python"
  | "ruby"
  | "shell"
  | "hash"
  | "yaml"
  | "toml"
  | "hcl"
  | "ini"
  | "sql"
  | "lua"
  | "haskell"
  | "lisp"
  | "erlang"
  | "ml"
  | "powershell"
  | "markup";

const EXTENSIONS: Record<SourceLanguage, string> = {
  js: " js jsx mjs cjs ts tsx mts cts json jsonc json5 ",
  c: " c h cc cpp cxx hh hpp hxx m mm cu proto zig sol glsl wgsl prisma ",
  jvm: " java kt kts scala groovy gradle cs swift dart jenkinsfile ",
  go: " go ",
  rust: " rs ",
  php: " php ",
  css: " css ",
  scss: " scss sass less styl ",
  python: " py pyi pyx bzl bazel star gd ",
  ruby: " rb rake gemspec gemfile rakefile ex exs cr jl r pl pm perl graphql gql nix ",
  shell: " sh bash zsh fish ksh bats ",
  hash: " makefile mk mak cmake dockerfile containerfile justfile gitignore dockerignore ",
  yaml: " yml yaml ",
  toml: " toml ",
  hcl: " tf hcl ",
  ini: " ini cfg conf ",
  sql: " sql psql ",
  lua: " lua ",
  haskell: " hs elm purs ",
  lisp: " clj cljs cljc el lisp scm rkt ",
  erlang: " erl hrl ",
  ml: " ml mli fs fsx ",
  powershell: " ps1 psm1 ",
  markup: " html htm xml xaml csproj vue svelte astro ",
};

const known = new Map<string, SourceLanguage | undefined>();

function lookUp(key: string): SourceLanguage | undefined {
  if (!known.has(key)) {
    const languages = Object.keys(EXTENSIONS) as SourceLanguage[];
    known.set(
      key,
      key.includes(" ") ? undefined : languages.find((one) => EXTENSIONS[one].includes(` ${key} `)),
    );
  }
  return known.get(key);
}

/** By the extension, the whole name (`Makefile`), or its start (`Dockerfile.dev`). */
export function sourceLanguageFor(name: string): SourceLanguage | undefined {
  const lower = name.toLowerCase();
  return (
    lookUp(lower.slice(lower.lastIndexOf(".") + 1)) ??
    (/^(?:(?:dockerfile|makefile)\.(?!md$)|cmakelists\.txt$|meson\.build$|requirements.*\.(?:txt|in)$)/.test(
      lower,
    )
      ? "hash"
      : undefined)
  );
}
