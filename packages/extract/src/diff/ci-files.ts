import { cued } from "../quick-match.ts";
import type { AnalysedFile } from "./extractor.ts";
import { fileKindExtractor } from "./file-kind.ts";

const CI = cued(
  "^.|^ci/|jenkinsfile|.yml|.yaml",
  /^(?:\.(?:github|gitea|forgejo)\/(?:workflows|actions)|\.circleci|\.buildkite|\.woodpecker|\.gitlab\/ci|\.?ci)\/|(?:^|\/)(?:Jenkinsfile|(?:\.gitlab-ci|\.travis|\.cirrus|\.drone|\.woodpecker|\.?appveyor|azure-pipelines|bitbucket-pipelines|cloudbuild)\.ya?ml)$/,
);

export const isCi = (file: Pick<AnalysedFile, "path" | "name">): boolean =>
  CI.test(file.path) && !file.name.endsWith(".md");

export const ciFiles = fileKindExtractor(["CI file", "CI files"], isCi);
