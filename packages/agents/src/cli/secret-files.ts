/** Names of files that usually hold secrets. `*` stands for any run of characters. */
export const SECRET_FILES = [
  ".env",
  ".env.*",
  "*.env",
  ".envrc",
  ".netrc",
  ".npmrc",
  ".pypirc",
  ".git-credentials",
  "*.pem",
  "*.key",
  "*.p12",
  "*.pfx",
  "id_rsa",
  "id_ecdsa",
  "id_ed25519",
];
