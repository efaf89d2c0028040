const SECRET_FILES = [
  // .env, .env.local, prod.env, .envrc, .env-test
  /(^|\/)(\.env(rc)?([._-][^/]*)?|[^/]+\.env(\.(local|dev|prod|test|example|sample|bak))?|\.flaskenv|\.dev\.vars[^/]*)$/i,
  /(^|\/)\.(envs?|secrets?|ssh|aws|gnupg|kube)\//i,
  /(^|\/)([._]netrc|\.(npmrc|pypirc|pgpass|my\.cnf|htpasswd|git-credentials|dockercfg|s3cfg|boto|vault-token))$/i,
  /(^|\/)(id_(rsa|dsa|ecdsa|ed25519)(_sk)?|kubeconfig|\.docker\/config\.json)$/i,
  /(^|\/)\.?([^/]*[._-])?(secrets?|credentials?)([._-][^/]*)?\.(json|ya?ml|toml|ini|txt|xml|properties|conf|cfg|csv)$/i,
  /(^|\/)\.?(secrets?|credentials?)$/i,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|secret|tfvars(\.json)?|tfstate(\.backup)?)$/i,
  // It lists the project's own secrets, and one that was taken off the list is still a secret.
  /^\.context\/config\.json$/,
];

/** Files in which any value may be a secret, whatever it looks like. */
export function isSecretsFile(path: string): boolean {
  return SECRET_FILES.some((pattern) => pattern.test(path));
}
