import { lazy } from "../scan.ts";
import { REDACTED_MARK } from "../span.ts";
import type { NamedPlace } from "./place.ts";
import { isRandom, isScrambled, looksMachineMade, oddness } from "./randomness.ts";

const TEMPLATE =
  /^(?:\$\{|\$\(|\{\{|#\{|<%)|[$#]\{[\w.:@ -]+\}|\$\([a-z]+(?:[ )]|$)|\{\{(?:$| |[\w. ]+\}\})|^\\?\$(?:[A-Z_][A-Z\d_]*|[a-z_][A-Za-z_]*\d?|\d|env:\w+)(?:$|[-.:[/\\"' ])|^%(?:[\w.]+%|\(|\.?\*?[a-z](?![A-Za-z\d]))|^\{[\w. ]*\}|^<[^>]*>$|^<[A-Za-z_ -]*$|^\[[^\]\d]*\]$|^\*[a-z]+\*$|^\([^)\d]*\)$|^(?:@[\w.]+@|__\w+__|[:@&*!][A-Za-z_]+|\?|\\\d)$/;
const MASK =
  /\*{3}|[•●…]|\.{3}|x{5}|X{5}|(?:^|[-_])(?:x{3,4}|X{3,4})$|^(.)\1{0,2}$|^[\W_]{0,5}$|^([\W_])\2*$|0{8}-0{4}|^0{8}0*$/;
const PLACEHOLDER =
  /(?:^|[^a-z])(?:your|placeholder|redacted|filtered|masked|omitted|dummy|fake|example|sample|todo|tbd|fixme|changeme|(?:change|replace)[-_ ]?(?:me|this|with))(?![a-z\d])|[-_ ]here$|^(?:insert|enter|paste|put)[-_ ]|^your(?:pass|api|secret|token|key)|你的|您的|请|此处/i;
const LOCATION =
  /^(?:[a-z][a-z\d+.-]{1,20}:\/\/|arn:|(?:vault|env|file|ssm|secrets?|keychain|classpath|ref\+\w+):|ENC[[(]|\{cipher\}|~[/\\]|\.\.?[/\\]|[A-Z]:[\\/])|^[\w./\\-]+\.(?:pem|key|json|txt|ya?ml|env|crt|p12|pfx|jks|pub|toml|ini|conf|md|[cm]?[jt]sx?|py|go|rs|rb|sh|java|html?|vue|[ch]|png|jpe?g|gif|svg|webp|mp4|pdf|csv|xml|sql|log|gz|parquet)(?::\d+)?$/;
const PUBLIC =
  /^(?:pk_(?:live|test)_|pk\.eyJ|phc_|sb_publishable_|ssh-(?:rsa|ed25519|dss)|ecdsa-sha2|AAAA[BCE][23]|age1|Ag[A-D][\w+/]{120}|-----BEGIN|(?:sha|SHA|md|MD)\d{1,3}[-:/]|\$(?:2[abxy]|argon2\w{1,2}|[156y]|apr1|scrypt|pbkdf2[\w-]*)\$|pbkdf2[_:]|\{(?:bcrypt|S?SHA\d*)\})/;
// A character class, a shell's prompt, a list of validation rules, the options of a mount, or a class by its package.
const CODE =
  /^\[\^?\w-\w|^\[?[a-z][\w-]*@[\w.-]+:[~/]|^(?:id|src|type|name)=[a-z./]|^(?:required|nullable|sometimes|string)[|,]|^[a-z]{2,20}(?:\.[a-z_]{2,30}){2,9}\.[A-Z][A-Za-z\d]+$/;
const ALGORITHM =
  /^(?:(?:aws|pbkdf|hkdf|with|and|hmac|sha|md|aes|rsa|ecdsa|ecdhe?|gcm|cbc|ecb|oaep|pkcs|padding|x?chacha|poly|tls)\d{0,4}[-_/]?){2,9}$/i;
// A version or a range of them, as a manifest or a lockfile gives it for a package such as `next-auth`.
const VERSION =
  /^(?:(?:workspace|npm|catalog|link):|[\^~<>=!v ]{0,4}(?:\d:)?\d{1,4}(?:\.[\dx*]{1,9}){1,3}(?:$|[ ,(_+~-]|\.?(?:a|b|rc|dev|post|beta|alpha|pre|Final|RELEASE)[.\d]*$))/;
const TEST_NAME =
  /^(?:(?:Test|Benchmark|Fuzz|test|should|it)(?:[A-Z][A-Za-z\d]+[a-z][A-Z_/]|[A-Z][a-z]{3,20}\d?(?:$|[A-Z])|_[A-Za-z\d]+_[A-Za-z])|[\w./]+::\w|[A-Z]\w+Tests?[.#]\w)/;
const ACCESS =
  /^(?:process\.env|import\.meta|os\.(?:environ|getenv)|(?:ENV|env|var|local|data|secrets|this|self|config|settings)[.[])/;

/** Only stars, x's or dots, perhaps after a prefix: a secret that is already hidden. */
function isMask(value: string): boolean {
  return MASK.test(value) && !(value.length >= 24 && !/(.)\1{5}|\*{3}|\.{3}|…|0{8}/.test(value));
}

function isPath(value: string): boolean {
  if (!/^\/?[\w.@~-]+\/[\w./@~#-]*$|^\/[a-z_-]+$/.test(value)) return false;
  if (/^\/(?:opt|usr|etc|var|srv|mnt|home|Users)\//.test(value)) return true;
  return value.startsWith("/")
    ? oddness(value.replace(/\/[\da-f-]{32,}/g, "")) < 0.34
    : !/[A-Z].*\d|\d.*[A-Z]/.test(value) && !looksMachineMade(value);
}

/** Whether a value is no secret wherever it stands: a placeholder, a reference, a path, a public part, a version or a test. */
export function isHarmlessValue(value: string): boolean {
  if (value.includes(REDACTED_MARK.slice(1, -1))) return true;
  const head = value.slice(0, 300);
  if (
    (TEMPLATE.test(head) && !(isScrambled(head) && !/^\$?[{(<]|\}/.test(head))) ||
    isMask(head) ||
    LOCATION.test(head) ||
    PUBLIC.test(head) ||
    ACCESS.test(head)
  )
    return true;
  if (isPath(head) || CODE.test(head) || ALGORITHM.test(head) || VERSION.test(head)) return true;
  if (TEST_NAME.test(head) && !isRandom(head) && !/[!@$%^&*]|^[A-Za-z]{0,14}\d{3,9}$/.test(head)) return true;
  if (looksMachineMade(head, 20) || /[!@#$%^&*]\d|\d[!@#$%^&*]/.test(head)) return false;
  return (
    PLACEHOLDER.test(head) ||
    /^_?[A-Z\d]+_[A-Z\d_]*[A-Z]\d?$/.test(head) ||
    /^[Yy]our[A-Z][A-Za-z]+$/.test(head)
  );
}

/** An abbreviated commit id, as in the subject "token: 3f9a2c1 broke refresh". No service makes tokens so short. */
export function isCommitId(value: string, { name, kind, form }: NamedPlace): boolean {
  if (form === "quoted" || form === "data" || !/^[\da-f]{7,12}(?:\.{2,3}[\da-f]{7,12})?$/.test(value))
    return false;
  if (kind === "password") return value.length === 7 && /\d[a-f]/.test(value);
  return value.length < 12 || !/\w[ _.-]?(?:key|secret)/i.test(name);
}

/** The name under which a store keeps a secret, such as `db-creds-v2` or `orders-tls-2025`. */
export function isStoreEntry(value: string, { kind, form }: NamedPlace): boolean {
  if (
    kind === "password" ||
    form === "quoted" ||
    form === "data" ||
    !/^[a-z]+(?:-[a-z]+)*-(?:[a-z]+|v?\d{1,4})$/.test(value)
  )
    return false;
  return /-v?\d$|(?:^|-)(?:cred|cert|tls|prod|staging|db|ci|deploy)s?-/.test(value);
}

// biome-ignore format: a row each
const notations = lazy(() => [
  /^[\w.+/=-]+@[\w.-]+\.[a-z]{2,12}\/?$|^@[\w-]+$/, // an email address, a mail in an archive or a mention
  /^[a-z_][\w.-]*@(?:(?:\d{1,3}\.){3}\d{1,3}|[a-z][a-z\d]*(?:-[a-z\d]+){2,9})$/, // a user at an IP address or a numbered host
  /^[\da-f]{7,40}(?:[~^]\d{0,2})+$/, // a commit's ancestor
  /^GHSA-|^#\d|^0x[\da-f]{1,15}$|\d%-/, // an advisory, an issue, a number or a rate
  /%[\dA-F]{2}.*%[\dA-F]{2}|^[a-z]+%(?:20|2F|3A|40)[a-z]+$|^\?[\w-]+\?[BQbq]\?/, // escaped text, in a URL or a mail's header
  /\*\.[a-z]|_\*$|^[a-z]+_[a-z]\w*\*$|A-Za-z|CDEFGHI|cdefghi/, // a glob, a character class or an alphabet
  /^[\da-f]{12,64}[-.][A-Za-z]+\d?$/, // a digest with a suffix
  /^(?:password|pass|token|key|secret|PASSWORD|TOKEN|KEY|SECRET)\d$/, // a second field or column
]);

// biome-ignore format: a row each
const namesOfThings = lazy(() => [
  /[/\\]|\.[a-z]{2,9}$/, // a path, a file or a host
  /@[v^~]?\d{1,2}(?:\.|$)|^[a-z]+@[a-z-]+\d{0,2}$/, // a package at a version, or a user at a host
  /^[@$%#&*!-]{1,2}(?:[a-z_-]+|[A-Z_]+)\d?$|^[A-Z]+_[A-Z\d_]+$/, // a variable, a flag or a constant
  /^[a-z\d]+(?:[-_.][a-z\d]+){2}/, // a resource, such as orders-db-2
  /^(?=.*[a-f])[\da-f]{7,12}$|^[A-Z]{2,5}\d{5,}$/, // a commit or a ticket
]);

// Either of these may still be a secret where it is assigned to a secret's name.

/** Whether a value is jumbled only because of how it is written. */
export function isNotation(value: string): boolean {
  return notations().some((pattern) => pattern.test(value));
}

/** Whether a value with digits or signs is written as names are, rather than as passwords. */
export function isNameOfThing(value: string): boolean {
  return namesOfThings().some((pattern) => pattern.test(value));
}
