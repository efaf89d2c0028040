import { alnum, base64, dotted, hex, type KeyFormat, urlSafe } from "./key-format.ts";

/** Code hosts, package registries, CI and work trackers. */
// biome-ignore format: a row each
export const developerKeys = (): KeyFormat[] => [
  { name: "GitHub", marks: "ghp_ gho_ ghu_ ghr_", body: alnum(20), docs: "https://docs.github.com/authentication/keeping-your-account-and-data-secure/about-authentication-to-github" },
  { name: "GitHub app installation", marks: "ghs_", body: `${alnum(20)}|\\d{1,12}_${dotted(20)}`, docs: "https://docs.github.com/authentication/keeping-your-account-and-data-secure/about-authentication-to-github" },
  { name: "GitHub fine-grained", marks: "github_pat_", body: "\\w{30}\\w*", docs: "https://docs.github.com/authentication/keeping-your-account-and-data-secure/about-authentication-to-github" },
  { name: "GitLab", marks: "glpat- gloas- gldt- glrt- glrtr- glcbt- glptt- glft- glimt- glagent- glsoat- glffct- glwt- GR1348941", body: `${urlSafe(18)}(?:\\.[a-z\\d]{2})?(?:\\.[a-z\\d]{9})?`, docs: "https://docs.gitlab.com/security/tokens/" },
  { name: "Atlassian and Bitbucket", marks: "ATATT ATCTT ATBB ATOA BBDC-", body: `${base64(24)}(?:[A-Fa-f\\d]{8})?`, docs: "https://support.atlassian.com/atlassian-account/docs/manage-api-tokens-for-your-atlassian-account/" },
  { name: "Sourcegraph", marks: "sgp_ sgd_", body: urlSafe(40), docs: "https://sourcegraph.com/docs/cli/how-tos/creating_an_access_token" },
  { name: "npm", marks: "npm_", body: alnum(30), docs: "https://docs.npmjs.com/about-access-tokens" },
  { name: "PyPI", marks: "pypi-Ag", body: urlSafe(30), docs: "https://docs.pypi.org/api/secrets/" },
  { name: "RubyGems", marks: "rubygems_", body: hex(40), docs: "https://guides.rubygems.org/api-key-scopes/" },
  { name: "NuGet", marks: "oy2", body: "[a-z\\d]{43}[a-z\\d]*", docs: "https://learn.microsoft.com/nuget/nuget-org/scoped-api-keys" },
  { name: "crates.io", marks: "cio", body: "[A-Za-z\\d]{32}(?![A-Za-z\\d])", docs: "https://doc.rust-lang.org/cargo/reference/publishing.html" },
  { name: "JSR and Deno", marks: "jsrp_ jsrw_ ddp_ ddo_", body: alnum(30), docs: "https://jsr.io/docs/api" },
  { name: "Clojars", marks: "CLOJARS_", body: alnum(50), docs: "https://github.com/clojars/clojars-web/wiki/Deploy-Tokens" },
  { name: "Docker Hub", marks: "dckr_pat_ dckr_oat_", body: urlSafe(20), docs: "https://docs.docker.com/security/access-tokens/" },
  { name: "JFrog", marks: "AKCp cmVmdGtu", body: alnum(50), docs: "https://jfrog.com/help/r/jfrog-platform-administration-documentation/access-tokens" },
  { name: "CircleCI", marks: "CCIPAT_ CCIPRJ_", body: urlSafe(40), docs: "https://circleci.com/docs/managing-api-tokens/" },
  { name: "Buildkite", marks: "bkua_ bkaa_ bkar_ bkct_ bkpt_ bkpat_", body: dotted(30), docs: "https://buildkite.com/docs/platform/security/tokens" },
  { name: "SonarQube", marks: "sqp_ squ_ sqa_", body: hex(40), docs: "https://docs.sonarsource.com/sonarqube-server/latest/user-guide/managing-tokens/" },
  { name: "Octopus Deploy", marks: "API-", body: "[A-Z\\d]{26}[A-Z\\d]*", docs: "https://octopus.com/docs/octopus-rest-api/how-to-create-an-api-key" },
  { name: "Prefect", marks: "pnu_ pnb_", body: alnum(36), docs: "https://docs.prefect.io/v3/manage/cloud/manage-users/api-keys" },
  { name: "Postman", marks: "PMAK- PMAT-", body: urlSafe(24), docs: "https://learning.postman.com/docs/developer/postman-api/authentication/" },
  { name: "Linear", marks: "lin_api_ lin_oauth_ lin_wh_", body: alnum(32), docs: "https://linear.app/developers/graphql" },
  { name: "Notion", marks: "ntn_ secret_", body: alnum(40), docs: "https://developers.notion.com/docs/authorization" },
  { name: "Figma", marks: "figd_ figu_ figo_", body: urlSafe(32), docs: "https://www.figma.com/developers/api" },
  { name: "Airtable", marks: "pat", body: `[A-Za-z\\d]{14}\\.${hex(64)}`, docs: "https://airtable.com/developers/web/guides/personal-access-tokens" },
  { name: "Contentful", marks: "CFPAT-", body: urlSafe(36), docs: "https://www.contentful.com/developers/docs/references/authentication/" },
  { name: "ReadMe", marks: "rdme_", body: alnum(60), docs: "https://docs.readme.com/main/reference/authentication" },
  { name: "Django secret key", marks: "django-insecure-", body: "[\\w!@#$%^&*()=+-]{30}[\\w!@#$%^&*()=+-]*", docs: "https://docs.djangoproject.com/en/stable/ref/settings/#secret-key" },
];
