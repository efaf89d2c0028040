import { MARK } from "../span.ts";
import { isGenerated, isScrambled, oddness } from "./randomness.ts";

const TEMPLATE =
  /^(?:\$\{|\$\(|\{\{|#\{|<%)|[$#]\{[\w.:@ -]+\}|\$\([a-z]+(?:[ )]|$)|\{\{(?:$| |[\w. ]+\}\})|^\\?\$(?:[A-Z_][A-Z\d_]*|[a-z_][A-Za-z_]*\d?|\d|env:\w+)(?:$|[-.:[/\\"' ])|^%(?:[\w.]+%|\(|\.?\*?[a-z](?![A-Za-z\d]))|^\{[\w. ]*\}|^<[^>]*>$|^<[A-Za-z_ -]*$|^\[[^\]\d]*\]$|^\*[a-z]+\*$|^\([^)\d]*\)$|^(?:@[\w.]+@|__\w+__|[:@&*!][A-Za-z_]+|\?|\\\d)$/;
const MASK =
  /\*{3}|[•●…]|\.{3}|x{5}|X{5}|(?:^|[-_])(?:x{3,4}|X{3,4})$|^(.)\1{0,2}$|^[\W_]{0,5}$|^([\W_])\2*$|0{8}-0{4}|^0{8}0*$/;
const PLACEHOLDER =
  /(?:^|[^a-z])(?:your|placeholder|redacted|filtered|masked|omitted|dummy|fake|example|sample|todo|tbd|fixme|changeme|(?:change|replace)[-_ ]?(?:me|this|with))(?![a-z\d])|[-_ ]here$|^(?:insert|enter|paste|put)[-_ ]|^your(?:pass|api|secret|token|key)|你的|您的|请|此处/i;
const LOCATION =
  /^(?:[a-z][a-z\d+.-]{1,20}:\/\/|arn:|(?:vault|env|file|ssm|secrets?|keychain|classpath|ref\+\w+):|ENC[[(]|\{cipher\}|~[/\\]|\.\.?[/\\]|[A-Z]:[\\/])|^[\w./\\-]+\.(?:pem|key|json|txt|ya?ml|env|crt|p12|pfx|jks|pub|toml|ini|conf|md|[cm]?[jt]sx?|py|go|rs|rb|sh|java|html?|vue|[ch]|png|jpe?g|gif|svg|webp|mp4|pdf|csv|xml|sql|log|gz|parquet)(?::\d+)?$/;
const PUBLIC =
  /^(?:pk_(?:live|test)_|pk\.eyJ|phc_|sb_publishable_|ssh-(?:rsa|ed25519|dss)|ecdsa-sha2|AAAA[BCE][23]|age1|-----BEGIN|(?:sha|SHA|md|MD)\d{1,3}[-:]|\$(?:2[abxy]|argon2\w{1,2}|[156y]|apr1|scrypt|pbkdf2[\w-]*)\$|pbkdf2[_:]|\{(?:bcrypt|S?SHA\d*)\})/;
// A character class, a list of validation rules, the options of a mount, or a class by its package.
const CODE =
  /^\[\^?\w-\w|^(?:id|src|type|name)=[a-z./]|^(?:required|nullable|sometimes|string)[|,]|^[a-z]{2,20}(?:\.[a-z_]{2,30}){2,9}\.[A-Z][A-Za-z\d]+$/;
const ALGORITHM =
  /^(?:(?:aws|pbkdf|hkdf|with|and|hmac|sha|md|aes|rsa|ecdsa|ecdhe?|gcm|cbc|ecb|oaep|pkcs|padding|x?chacha|poly|tls)\d{0,4}[-_/]?){2,9}$/i;
const ACCESS =
  /^(?:process\.env|import\.meta|os\.(?:environ|getenv)|(?:ENV|env|var|local|data|secrets|this|self|config|settings)[.[])/;

/** Only stars, x's or dots, perhaps after a prefix: a secret that is already hidden. */
function isMask(value: string): boolean {
  return MASK.test(value) && !(value.length >= 24 && !/(.)\1{5}|\*{3}|\.{3}|…|0{8}/.test(value));
}

function isPath(value: string): boolean {
  if (!/^\/?[\w.@~-]+\/[\w./@~#-]*$|^\/[a-z_-]+$/.test(value)) return false;
  return value.startsWith("/")
    ? oddness(value.replace(/\/[\da-f-]{32,}/g, "")) < 0.34
    : !/[A-Z].*\d|\d.*[A-Z]/.test(value) && !isGenerated(value);
}

/** Whether a value stands in for a secret: a placeholder, a reference, the place where it is kept, or a public part. */
export function isStandIn(value: string): boolean {
  if (value.includes(MARK.slice(1, -1))) return true;
  const head = value.slice(0, 300);
  if (
    (TEMPLATE.test(head) && !(isScrambled(head) && !/^\$?[{(<]|\}/.test(head))) ||
    isMask(head) ||
    LOCATION.test(head) ||
    PUBLIC.test(head) ||
    ACCESS.test(head)
  )
    return true;
  if (isPath(head) || CODE.test(head) || ALGORITHM.test(head)) return true;
  if (isGenerated(head, 20) || /[!@#$%^&*]\d|\d[!@#$%^&*]/.test(head)) return false;
  return (
    PLACEHOLDER.test(head) ||
    /^_?[A-Z\d]+_[A-Z\d_]*[A-Z]\d?$/.test(head) ||
    /^[Yy]our[A-Z][A-Za-z]+$/.test(head)
  );
}
