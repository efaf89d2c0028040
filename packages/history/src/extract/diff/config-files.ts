import { isCi } from "./ci-files.ts";
import type { AnalysedFile } from "./extractor.ts";
import { filesOfKind } from "./file-facts.ts";

const NAME =
  /^\.env(?:\.|$)|^\.[\w-]+rc(?:\.\w+)?$|^\.(?:editorconfig|[a-z]+-version|tool-versions|[\w.-]+\.(?:ya?ml|toml|json))$|\.config\.(?:[cm]?[jt]s|json)$|^(?:[tj]sconfig|appsettings|application|(?:docker-)?compose|config|settings)(?:[.-][\w.-]+)?\.(?:json[c5]?|ya?ml|toml)$|^(?:Dockerfile|Containerfile|Procfile|Caddyfile)\b|\.(?:ini|cfg|conf|env|tf|tfvars)$|^(?:application[\w-]*|gradle)\.properties$|^(?:biome|turbo|nx|vercel|netlify|fly|wrangler|renovate|dependabot|deno|lefthook|ruff|rustfmt|clippy|rust-toolchain|mkdocs|codecov|serverless|pnpm-workspace|values|Chart)\.(?:json[c5]?|ya?ml|toml)$|^settings\.py$/;

const IN_FOLDER =
  /(?:^|\/)(?:\.?configs?|conf|k8s|helm|deploy)\/.*\.(?:json[c5]?|ya?ml|toml|xml|properties)$/;

export const isConfig = (file: AnalysedFile): boolean => NAME.test(file.name) || IN_FOLDER.test(file.path);

export const configFiles = filesOfKind(
  ["config file", "config files"],
  (file) => isConfig(file) && !isCi(file) && !file.isTest,
);
