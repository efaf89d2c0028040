const SETTINGS = "json yaml yml toml ini txt xml properties conf cfg csv".split(" ");
const KEYS = "pem key p8 p12 pfx ppk jks keystore secret tfvars tfvars.json tfstate tfstate.backup".split(
  " ",
);

/** Folders in which every file may be a secret. */
export const SECRET_FOLDERS = [".ssh", ".aws", ".gnupg", ".kube", ".secret", ".secrets", ".envs"];

/**
 * The file names that `holdsSecrets` knows, as globs, which is the form that the CLIs take. `*` stands for any run of
 * characters in a name.
 */
export const SECRET_FILES = [
  ...[".env", ".env.*", ".env-*", ".env_*", "*.env", "*.env.local", ".envrc", ".flaskenv", ".dev.vars*"],
  ...[".netrc", "_netrc", ".npmrc", ".pypirc", ".pgpass", ".my.cnf", ".htpasswd", ".git-credentials"],
  ...[".dockercfg", ".docker/config.json", ".s3cfg", ".boto", ".vault-token", "kubeconfig"],
  ...["id_rsa", "id_dsa", "id_ecdsa", "id_ecdsa_sk", "id_ed25519", "id_ed25519_sk"],
  ...KEYS.map((ending) => `*.${ending}`),
  ...SETTINGS.flatMap((ending) => [`*secret*.${ending}`, `*credential*.${ending}`]),
  // It may list the project's own secrets, under `redact.deny`.
  ".context/config.json",
];

export const SECRET_GLOBS = [...SECRET_FILES, ...SECRET_FOLDERS.map((name) => `${name}/**`)].map(
  (end) => `**/${end}`,
);
