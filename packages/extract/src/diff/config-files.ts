import { isCi } from "./ci-files.ts";
import type { AnalysedFile } from "./extractor.ts";
import { fileKindExtractor } from "./file-kind.ts";

const NAME =
  /^\.env(?:\.|$)|^\.[\w-]+rc(?:\.\w+)?$|^\.(?:editorconfig|[a-z]+-version|tool-versions|[\w.-]+\.(?:ya?ml|toml|json))$|\.config\.json$|^(?:[tj]sconfig|appsettings|application|(?:docker-)?compose|config|settings)(?:[.-][\w.-]+)?\.(?:json[c5]?|ya?ml|toml)$|^(?:Dockerfile|Containerfile|Procfile|Caddyfile)\b|\.(?:ini|cfg|conf|env|tf|tfvars)$|^(?:application[\w-]*|gradle)\.properties$|^(?:biome|turbo|nx|vercel|netlify|fly|wrangler|renovate|dependabot|deno|lefthook|ruff|rustfmt|clippy|rust-toolchain|mkdocs|codecov|serverless|pnpm-workspace|values|Chart)\.(?:json[c5]?|ya?ml|toml)$/;

const IN_FOLDER =
  /(?:^|\/)(?:\.?configs?|conf|k8s|helm|deploy)\/.*\.(?:json[c5]?|ya?ml|toml|xml|properties)$/;

const CODE = /\.(?:[cm]?[jt]sx?|py|rs|go|java|[ch]|md)$/;
const AS_CODE = /\.config\.[cm]?[jt]s$|^\.\w+rc\.|^settings\.py$/;

/** Most changed files are code, and for those the long patterns are never compiled. */
export function isConfig({ name, path }: AnalysedFile): boolean {
  return CODE.test(name) ? AS_CODE.test(name) : NAME.test(name) || IN_FOLDER.test(path);
}

export const configFiles = fileKindExtractor(
  ["config file", "config files"],
  (file) => isConfig(file) && !isCi(file) && !file.isTest,
);
