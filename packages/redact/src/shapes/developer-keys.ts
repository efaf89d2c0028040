import { alnum, base64, dotted, hex, type KeyFormat, urlSafe } from "./key-format.ts";

/** Code hosts, package registries, CI and work trackers. */
// biome-ignore format: a row each
export const developerKeys = (): KeyFormat[] => [
  { marks: "ghp_ gho_ ghu_ ghr_", body: alnum(20) }, // GitHub: https://docs.github.com/authentication/keeping-your-account-and-data-secure/about-authentication-to-github
  { marks: "ghs_", body: `${alnum(20)}|\\d{1,12}_${dotted(20)}` }, // GitHub app installation: https://docs.github.com/authentication/keeping-your-account-and-data-secure/about-authentication-to-github
  { marks: "github_pat_", body: "\\w{30}\\w*" }, // GitHub fine-grained: https://docs.github.com/authentication/keeping-your-account-and-data-secure/about-authentication-to-github
  { marks: "glpat- gloas- gldt- glrt- glrtr- glcbt- glptt- glft- glimt- glagent- glsoat- glffct- glwt- GR1348941", body: `${urlSafe(18)}(?:\\.[a-z\\d]{2})?(?:\\.[a-z\\d]{9})?` }, // GitLab: https://docs.gitlab.com/security/tokens/
  { marks: "ATATT ATCTT ATBB ATOA BBDC-", body: `${base64(24)}(?:[A-Fa-f\\d]{8})?` }, // Atlassian and Bitbucket: https://support.atlassian.com/atlassian-account/docs/manage-api-tokens-for-your-atlassian-account/
  { marks: "sgp_ sgd_", body: urlSafe(40) }, // Sourcegraph: https://sourcegraph.com/docs/cli/how-tos/creating_an_access_token
  { marks: "npm_", body: alnum(30) }, // npm: https://docs.npmjs.com/about-access-tokens
  { marks: "pypi-Ag", body: urlSafe(30) }, // PyPI: https://docs.pypi.org/api/secrets/
  { marks: "rubygems_", body: hex(40) }, // RubyGems: https://guides.rubygems.org/api-key-scopes/
  { marks: "oy2", body: "[a-z\\d]{43}[a-z\\d]*" }, // NuGet: https://learn.microsoft.com/nuget/nuget-org/scoped-api-keys
  { marks: "cio", body: "[A-Za-z\\d]{32}(?![A-Za-z\\d])" }, // crates.io: https://doc.rust-lang.org/cargo/reference/publishing.html
  { marks: "jsrp_ jsrw_ ddp_ ddo_", body: alnum(30) }, // JSR and Deno: https://jsr.io/docs/api
  { marks: "CLOJARS_", body: alnum(50) }, // Clojars: https://github.com/clojars/clojars-web/wiki/Deploy-Tokens
  { marks: "dckr_pat_ dckr_oat_", body: urlSafe(20) }, // Docker Hub: https://docs.docker.com/security/access-tokens/
  { marks: "AKCp cmVmdGtu", body: alnum(50) }, // JFrog: https://jfrog.com/help/r/jfrog-platform-administration-documentation/access-tokens
  { marks: "CCIPAT_ CCIPRJ_", body: urlSafe(40) }, // CircleCI: https://circleci.com/docs/managing-api-tokens/
  { marks: "bkua_ bkaa_ bkar_ bkct_ bkpt_ bkpat_", body: dotted(30) }, // Buildkite: https://buildkite.com/docs/platform/security/tokens
  { marks: "sqp_ squ_ sqa_", body: hex(40) }, // SonarQube: https://docs.sonarsource.com/sonarqube-server/latest/user-guide/managing-tokens/
  { marks: "API-", body: "[A-Z\\d]{26}[A-Z\\d]*" }, // Octopus Deploy: https://octopus.com/docs/octopus-rest-api/how-to-create-an-api-key
  { marks: "pnu_ pnb_", body: alnum(36) }, // Prefect: https://docs.prefect.io/v3/manage/cloud/manage-users/api-keys
  { marks: "PMAK- PMAT-", body: urlSafe(24) }, // Postman: https://learning.postman.com/docs/developer/postman-api/authentication/
  { marks: "lin_api_ lin_oauth_ lin_wh_", body: alnum(32) }, // Linear: https://linear.app/developers/graphql
  { marks: "ntn_ secret_", body: alnum(40) }, // Notion: https://developers.notion.com/docs/authorization
  { marks: "figd_ figu_ figo_", body: urlSafe(32) }, // Figma: https://www.figma.com/developers/api
  { marks: "pat", body: `[A-Za-z\\d]{14}\\.${hex(64)}` }, // Airtable: https://airtable.com/developers/web/guides/personal-access-tokens
  { marks: "CFPAT-", body: urlSafe(36) }, // Contentful: https://www.contentful.com/developers/docs/references/authentication/
  { marks: "rdme_", body: alnum(60) }, // ReadMe: https://docs.readme.com/main/reference/authentication
  { marks: "django-insecure-", body: "[\\w!@#$%^&*()=+-]{30}[\\w!@#$%^&*()=+-]*" }, // Django secret key: https://docs.djangoproject.com/en/stable/ref/settings/#secret-key
];
