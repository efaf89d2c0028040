import { lineBefore } from "../scan.ts";
import type { Span } from "../span.ts";
import { mentionsDigest } from "./labels.ts";

const KEY_ID = /^(?:0x)?(?:[\dA-Fa-f]{8}|[\dA-Fa-f]{16}|[\dA-Fa-f]{40})!?$/;
const SPEAKS_OF_COMMITS =
  /\b(?:commits?|sha|revert(?:s|ed)?|cherry|bisect|rebased?|squashed|merged?|backport\w*|regress\w+|fixes)\b|коммит|コミット|커밋|提交/i;
/** In these programs, `--secret` picks one of a store's secrets by its name. */
const TAKES_SECRETS_NAME = /\b(?:gcloud|kubectl|(?:docker|podman) (?:service|build\w?)) /;
const STORED_NAME = /^[a-z]{2,16}(?:[-_](?:[a-z]{2,16}|v?\d{1,4}))*$|^[A-Z]{2,16}(?:_[A-Z]{2,16})+$/;

/** OpenPGP knows a key by 8, 16 or 40 hex digits, and so does git's `signingkey`. */
function isKeyId(value: string, name: string, before: string): boolean {
  if (!KEY_ID.test(value) || /api|access|licen|pass|token/i.test(name)) return false;
  if (value.length <= 18 && /secret key $/.test(before)) return true;
  if (/gpg|pgp|keyserver|apt-key|default-key|signing ?key/i.test(before))
    return value.length < 40 || !/signing.key\W+$/i.test(before) || !/[a-f]/.test(value);
  return (
    /(?:^|[ -])keys?$|sign\w{0,3}[_.-]?key$/i.test(name) &&
    !/secret|crypt/i.test(name) &&
    (value.length < 40 || !/[a-f]/.test(value))
  );
}

/** Whether the line says that the value after a secret's name is a key's id or name, a commit, a digest or a public key. */
export function isIdOrDigestInContext(
  text: string,
  name: Span & { text: string; foreign: boolean },
  value: Span,
): boolean {
  const found = text.slice(value.start, Math.min(value.end, value.start + 200));
  const lead = lineBefore(text, name.start, 100);
  if (
    name.foreign &&
    /key|secret/.test(name.text) &&
    mentionsDigest(lead.slice(-16) + text.slice(name.end, Math.min(name.end + 12, value.start)))
  )
    return true;
  if (name.text === "--secret" && TAKES_SECRETS_NAME.test(lead) && STORED_NAME.test(found)) return true;
  if (!/^(?:0x)?[\dA-Fa-f]{7,128}!?$/.test(found)) return false;
  const before = lineBefore(text, value.start, 140);
  if (
    /key/.test(name.text) &&
    /cach[eé]|кэш|кеш|キャッシュ|캐시|缓存/i.test(lead.slice(-12) + text.slice(name.end, name.end + 12))
  )
    return true;
  if (isKeyId(found, name.text, before) || /public.?key/i.test(name.text)) return true;
  // "Hash of the token", `checksum/secret`, `md5(password)`.
  if (mentionsDigest(/\w+(?:\/|\(| (?:of|for) (?:[\w-]+ ){0,3})$/.exec(lead.slice(-50))?.[0] ?? ""))
    return true;
  const isAssigned = /(?:=|["'])$/.test(before) || /_/.test(name.text);
  return (
    (found.length === 40 || found.length <= 12) &&
    /[a-f]/.test(found) &&
    !isAssigned &&
    SPEAKS_OF_COMMITS.test(before + (/^ \(\w+/.exec(text.slice(value.end, value.end + 12))?.[0] ?? ""))
  );
}
