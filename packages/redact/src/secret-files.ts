import { hasAnyOf } from "./scan.ts";

/** Each pattern follows texts of which every path that it matches has one. A commit then compiles none in vain. */
const SECRET_FILES: [hints: string, pattern: RegExp][] = [
  // .env, .env.local, prod.env, .envrc, .env-test
  [
    "env .dev.vars",
    /(^|\/)(\.env(rc)?([._-][^/]*)?|[^/]+\.env(\.(local|dev|prod|test|example|sample|bak))?|\.flaskenv|\.dev\.vars[^/]*)$/i,
  ],
  ["env secret .ssh .aws .gnupg .kube", /(^|\/)\.(envs?|secrets?|ssh|aws|gnupg|kube)\//i],
  [
    "netrc npmrc pypirc pgpass my.cnf htpasswd git-credentials dockercfg s3cfg boto vault-token",
    /(^|\/)([._]netrc|\.(npmrc|pypirc|pgpass|my\.cnf|htpasswd|git-credentials|dockercfg|s3cfg|boto|vault-token))$/i,
  ],
  ["id_ kubeconfig .docker", /(^|\/)(id_(rsa|dsa|ecdsa|ed25519)(_sk)?|kubeconfig|\.docker\/config\.json)$/i],
  [
    "secret credential",
    /(^|\/)\.?([^/]*[._-])?(secrets?|credentials?)([._-][^/]*)?\.(json|ya?ml|toml|ini|txt|xml|properties|conf|cfg|csv)$/i,
  ],
  ["secret credential", /(^|\/)\.?(secrets?|credentials?)$/i],
  [
    ".pem .key .p8 .p12 .pfx .ppk .jks .secret .tf",
    /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|secret|tfvars(\.json)?|tfstate(\.backup)?)$/i,
  ],
  // It lists the project's own secrets, and one that was taken off the list is still a secret.
  [".context", /^\.context\/config\.json$/],
];

const hasHint = hasAnyOf(() => SECRET_FILES.flatMap(([hints]) => hints.split(" ")));

/** Files in which any value may be a secret, whatever it looks like. */
export function isSecretsFile(path: string): boolean {
  const lower = path.toLowerCase();
  return (
    hasHint(lower) &&
    SECRET_FILES.some(
      ([hints, pattern]) => hints.split(" ").some((hint) => lower.includes(hint)) && pattern.test(path),
    )
  );
}
