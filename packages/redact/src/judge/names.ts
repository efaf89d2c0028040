import { wordSet } from "../scan.ts";

/**
 * What a name says of its value. A `password` may be any word. A `secret` may too, though the value is often only a
 * secret's name. A `token` is made by a machine. A `hint` says little, so only a plainly generated value counts.
 */
export type SecretKind = "password" | "secret" | "token" | "hint";

const isVariantWord =
  wordSet(`value val string str text plain plaintext raw base64 b64 hex encoded data old new current
  previous default prod production dev development stage staging test live local ci qa primary secondary backup
  confirm confirmation again base equals secure`);

export const isMetadataWord =
  wordSet(`id ids name names url uri urls endpoint host file files filename path dir hash hashed
  digest sha checksum fingerprint thumbprint length len size count limit type types kind format field label prefix
  suffix header param ref arn version expiry expires expiration ttl timeout policy regex pattern algorithm alg method
  mode enabled required error message hint placeholder env var command cmd provider address commit rev revision etag
  encrypted accessor uuid alias class selector public pub title description`);

const precedesHarmlessKey =
  wordSet(`primary foreign cache sort partition idempotency object row hash range unique composite index lookup
  dedup dedupe shard storage translation message issue project host site gpg pgp kms socket`);

const precedesHarmlessToken =
  wordSet(`page next continuation cursor pagination sync cancel cancellation design color eos bos pad unk sep cls mask
  start end stop idempotency dedup dedupe resume fencing request`);

const isNotSecret = wordSet("public pub publishable hashed encrypted");

/** An identifier that starts with one of these is a switch or a limit, as `useToken` is. In a sentence they are verbs. */
const makesSetting = wordSet("max min num has is use show hide forgot require allow no");

const precedesSecretKey =
  wordSet(`api access secret private priv signing sign encryption encrypt decryption master license licence
  auth client app application account shared session subscription hmac aes jwt admin service server consumer deploy
  functions webhook root security crypto cipher write ingest integration activation preshared unseal recovery mch
  staging production prod sandbox live token`);

const precedesHarmlessPass =
  wordSet(`first second third last final next single multi one two render shadow depth compiler
  optimization lint test tests should must will can to not low high band by each per all boarding`);

export function wordsInName(name: string): string[] {
  return (name.match(/[A-Z]?[a-z]+(?:64|32)?|[A-Z]+(?![a-z])(?:64|32)?/g) ?? []).map((word) =>
    word.toLowerCase(),
  );
}

function kindOfWord(word: string, before: string): SecretKind | undefined {
  if (
    /(?:passw(?:or)?d|passphrase|passcode|pwd|(?:require|store|key|ssh|db|user|admin|root)pass|masterauth)s?$|^(?:pw|rootpw|bindpw|psk|pincode|puk)$/.test(
      word,
    )
  ) {
    return "password";
  }
  if (word === "pass") return precedesHarmlessPass(before) ? undefined : before ? "password" : "secret";
  if (word === "auth" && /^(?:redis|valkey|db|smtp|proxy)$/.test(before)) return "token";
  if (word === "mnemonic") return "secret";
  if (word === "phrase") return /^(?:pass|seed|recovery|secret)$/.test(before) ? "password" : undefined;
  if (word === "pin")
    return /^(?:|sim|card|user|admin|device|security|hsm|so|unlock)$/.test(before) ? "password" : undefined;
  if (/secret$|secretkey$/.test(word)) return "secret";
  if (word === "key" || word === "keys") {
    // People choose these keys, as they do passwords.
    return /^(?:secret|shared|preshared|encryption|master)$/.test(before)
      ? "secret"
      : precedesSecretKey(before)
        ? "token"
        : "hint";
  }
  if (word.endsWith("key")) {
    const owner = word.slice(0, -3);
    return precedesSecretKey(owner)
      ? "token"
      : owner.length < 2 ||
          precedesHarmlessKey(owner) ||
          isNotSecret(owner) ||
          /^(?:mon|don|tur|hot|hoc|joc|whis|mic)$/.test(owner)
        ? undefined
        : "hint";
  }
  if (
    /token$|^(?:tok|authorization|bearer|credentials?|creds|pat|jwt|pepper|(?:j|php)sess(?:ion)?id|sessionid|sessdata)$/.test(
      word,
    )
  ) {
    return "token";
  }
  return /^(?:auth|secrets|tokens|salt|sk|cookie|dockerconfigjson)$/.test(word) ? "hint" : undefined;
}

/** Whether the word before rules out a secret. A cache's key is none, though its password is. */
function isRuledOut(name: string, word: string, before: string): boolean {
  if (isNotSecret(before) || (makesSetting(before) && !name.includes(" "))) return true;
  if (word.startsWith("token")) return precedesHarmlessToken(before);
  return (
    word.startsWith("key") && precedesHarmlessKey(before) && !(before === "storage" && /^[A-Z_]+$/.test(name))
  );
}

/** What a variable, key, header or flag of this name holds, if that may be a secret. */
export function kindOfName(name: string): SecretKind | undefined {
  if (name.length > 200) return undefined;
  const words = wordsInName(name);
  while (words.length > 1 && (isVariantWord(words.at(-1) ?? "") || words.at(-1)?.length === 1)) words.pop();
  const last = words.at(-1) ?? "";
  const before = words.at(-2) ?? "";
  // Vault's AppRole and Tencent Cloud call a credential its "secret id".
  if (last === "id" && before === "secret") return "hint";
  // Helm's charts take the name of a Kubernetes secret so.
  if (name.endsWith("existingSecret")) return "hint";
  if (isMetadataWord(last)) return undefined;
  const kind = kindOfWord(last, before);
  if (kind) return isRuledOut(name, last, before) ? undefined : kind;
  const inner = words.map((word, at) =>
    isRuledOut(name, word, words[at - 1] ?? "") ? undefined : kindOfWord(word, words[at - 1] ?? ""),
  );
  // In DB_PASSWORD_REPLICA the last word says whose password it is.
  if (inner.includes("password") && !/[a-z]/.test(name)) return "token";
  if (inner.includes("token") && /^api_?key_/i.test(name)) return "token";
  return inner.some((found) => found && found !== "hint") ? "hint" : undefined;
}
