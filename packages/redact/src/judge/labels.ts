import { wordSet } from "../scan.ts";
import type { ValueLook } from "./looks.ts";
import { wordsInName } from "./names.ts";

/** A value that one of these describes can be shown, however random it looks. */
const isDigestWord =
  wordSet(`hash hashes hashed digest digests sha shasum checksum checksums integrity fingerprint fingerprints fpr
  thumbprint etag crc blake xxh keygrip pubkey publickey publishable ciphertext`);

const isIdWord =
  wordSet(`id ids uid uuid guid ulid cuid ksuid nanoid oid cid kid jti sid did keyid identifier identifiers ref refs reference
  commit commits revision rev revert reverts reverted parent tree blob head tag version serial nonce iv cursor marker
  request req ray trace span correlation transaction tx txn txid build job run deployment pipeline artifact chunk bundle cache
  idempotency public pub peer recipient address addr wallet contract mint signature sig cert certificate pinning pinner spki challenge
  state accessor lease order invoice receipt tracking ticket event message msg document doc file folder sheet spreadsheet
  video playlist track image snapshot object record row item slug sitekey site verification upload multipart sku model
  encoded encodes decodes base64 base32 payload vector fixture sample bytes thumbnail blurhash shard node cluster
  continuation next page pagination sub aud subject gpg pgp rsa ed customer tenant project workspace channel thread
  testid userid buildid group org organization device boundary accept encrypted sealed secure`);

/** Who logs in, and where. Such names often end in digits, as passwords do. */
const isOwnerWord =
  wordSet(`user users username login account name named called email host hostname server machine database db schema
  bucket branch namespace pod container role profile region ssid network port url uri path dir by author owner alias
  benutzer benutzername nutzer utilisateur usuario utente gebruiker serveur servidor`);

const FOREIGN_DIGEST =
  /prüfsumme|fingerabdruck|öffentlich|empreinte|publi(?:que|ca)|públic|pubblic|huella|impressão|impronta|openba|publiczn|хе?[эе]ш|отпечат|контрольн|публичн|открыт|ハッシュ|指紋|フィンガープリント|チェックサム|公開|해시|지문|체크섬|공개|哈希|散列|摘要|指纹|校验和|公钥|公鑰/;
const FOREIGN_ID =
  /(?:kennung|identifiant|identificador|anfrage|requête|solicitud|коммит|идентификатор|запрос|верси|コミット|識別子|リクエスト|バージョン|커밋|요청|버전|提交|编号|订单|请求|版本|地址|标识|错误码|エラー|오류 코드|ошибк|fehler|erreur)[^ -~]{0,4}[^\w\u00c0-\uffff]{0,4}[：（]?$/;
const FOREIGN_OWNER =
  /(?:пользовател|логин|сервер|ユーザー?名?|사용자|계정|아이디|用户名?|[账帐][号户]|服务器)[^ -~]{0,2}[\s:：]{0,3}$/;

/** Linking words, which stand between a label and its value. */
const isLinkingWord = wordSet("is was are were now to as be the a of value new old ist lautet est es era s");

/** The words of a label or of the end of a sentence, without a trailing link. */
function lastWords(before: string, count: number): string[] {
  const words = wordsInName(before.slice(-24 * count - 24));
  while (isLinkingWord(words.at(-1) ?? "")) words.pop();
  return words.slice(-count);
}

/** Whether the words speak of a digest or of a public key. */
export function mentionsDigest(words: string): boolean {
  return (
    wordsInName(words).some(isDigestWord) ||
    /md5|\dsum\b| h1:$/i.test(words) ||
    (/[^ -~]|publi|pubbl|huella|empr|impr|finger|openba/i.test(words) &&
      FOREIGN_DIGEST.test(words.toLowerCase()))
  );
}

/** Whether one of the last `count` words makes what follows a digest, an id or a public value. */
export function introducesId(before: string, count = 1): boolean {
  const isId = (word: string): boolean =>
    isDigestWord(word) || isIdWord(word) || (count > 1 && isIdWord(word.replace(/s$/, "")));
  return lastWords(before, count).some(isId) || FOREIGN_ID.test(before.slice(-24).toLowerCase());
}

/** Whether the last word makes a value of this look the name of a user, a host or the like. */
export function introducesOwner(before: string, look: ValueLook): boolean {
  if (look === "strong" || look === "key") return false;
  const label = /[A-Za-z]+[ -@[-`{-~]{0,5}$/.exec(before.slice(-40))?.[0] ?? "";
  // "Reset for anna1987", "stored in vault01".
  if (look === "chosen" && /(?:^| )(?:for|of|in|on|at|für|pour|para|для) \W?$/i.test(before.slice(-9)))
    return true;
  return isOwnerWord(wordsInName(label).at(-1) ?? "") || FOREIGN_OWNER.test(before.slice(-24).toLowerCase());
}
