import { wordSet } from "../scan.ts";
import { isRandom, oddness } from "./randomness.ts";

/** Words that hold a sentence together. A passphrase seldom has them. */
export const isFunctionWord =
  wordSet(`a an the this that these those it its is are was were be been being am not no nor
  and or but if when while unless until because since so as than then to of for from in into on onto at by with without
  via per over under after before between about through we you they he she i our your their my his her me us them can
  cannot could must may might shall should will would do does did don't doesn't isn't can't won't has have had only also
  just too very now still never always already again once twice here there all any some each every both either neither
  which what who where why how out up down off more less most least please instead
  der das den dem ein eine einen und oder nicht kein keine ist sind wird werden wurde muss bei mit von zum zur auf aus nur
  les des une est sont pas pour dans avec sur par que qui doit los las del una con por para debe sin
  dos uma com sem deve della che non het een van niet voor moet och att inte nie jest dla yang dan tidak
  pelo pela siehe voir ver zie vedi door durch nach noch nog encore aun ainda`);

const isTypeOrLiteral =
  wordSet(`string str text char varchar bytes byte int integer number float bool boolean object
  any unknown void null nil none undefined true false yes on off optional option secretstr securestring buffer symbol
  array list map dict function func async await new let var const return typeof self this lambda require import`);

const isAboutSecrets =
  wordSet(`password passwords passwd pass pwd pw passphrase secret secrets token tokens key keys
  apikey credential credentials auth user username login email value values val input output field arg args param
  prompt hash salt env environment vault keychain keyring config file stdin plain plaintext cleartext clear empty blank
  absent present valid invalid wrong correct incorrect right bad good weak strong short long same different unset set
  reset sent kept read written hidden shown known given taken chosen forgotten stolen gone lost left built put made held
  found seen done run got broken safe unsafe secure insecure public private random unique default mandatory necessary
  stale old fresh current ok okay fine error fail failure success mismatch match change update create delete remove add
  fix use get check verify store save show hide skip ignore allow deny keep drop make move support handle avoid ask
  type name id data code form page screen flow link policy rule rules length strength history expiry support manager
  helper provider module import sync bug dialog box basic bearer digest oauth bcrypt scrypt argon crypt ascii unicode hex binary utf json yaml text
  write inherit include omit auto manual local remote global internal external static dynamic constant simple complex
  easy hard low medium high min max minimum maximum first last next other another something anything nothing whatever
  enough away back later soon today tomorrow yesterday everywhere elsewhere anywhere below above ready live available
  lowercase uppercase alphanumeric numeric mutable readonly obsolete legacy redundant irrelevant insufficient opaque
  characters chars digits bits letters words days hours minutes seconds disk memory database logs client server
  users accounts production staging expire work one two three four five six eight ten twelve zero n/a na ditto whitespace garbage junk gibberish nonsense noise
  trivial unused useless unusable expired dead lost visible sensitive static global shared unchanged intact untouched
  truthy falsy numeric literal raw encrypted cheap slow fast quick big small large tiny huge wide equal similar alike
  normal usual common rare special custom standard generic specific explicit implicit lazy eager async sync
  real fake true free open close closed active idle dirty clean corrupt bogus buggy flaky fragile tricky odd weird
  better worse best worst longer shorter stronger weaker safer simpler easier harder overkill moot key core part
  sent lost kept split cut thrown drawn frozen overwritten overridden rewritten undone unread unseen withheld
  vault keycloak okta github gitlab google azure aws bitwarden lastpass keepass sops terraform
  unavailable ambiguous incomplete complete temporary ephemeral transient atomic mine ours yours theirs
  refactor cleanup tidy simplify improve rename revert bump rework rewrite tweak typo docs tests wip validate rotate
  migrate encode decode encrypt decrypt enable disable enforce trim signature keypair entropy`);

/** Whether a word of letters alone is what a sentence or a program would have here, rather than a chosen password. */
export function isOrdinaryWord(word: string): boolean {
  const lower = word.toLowerCase();
  if (isFunctionWord(lower) || isTypeOrLiteral(lower) || isAboutSecrets(lower)) return true;
  if (lower.endsWith("s") && isAboutSecrets(lower.slice(0, -1))) return true;
  return (
    (lower.length < 12 || oddness(lower) < 0.35) &&
    /..(?:ed|ing|ly|[ai]ble|ive|[ts]ion|ment|less|ful|ous|ical|ional|ity|[ae]nce|ize|ise|ory|[ae]nt)s?$/.test(
      lower,
    )
  );
}

const TERM =
  /^(?:(?:hmac|aes|rsa|pbkdf2)?[-_]?(?:sha|md|aes|rsa|des|blake|crc|utf|ucs|base|argon|pbkdf|pkcs|oauth|ipv|http|tls|ssl|ed|curve|chacha|secp|iso|rfc|cve|cwe|gh|pr|issue|ntlm|scram|fido|sm|[hrep]s|u?int|float|win|amd|arm|latin|cp|gb|log4j|node|python|java|es|vue|[a-z](?!\d[a-z]{1,2}\d|v?\d{4,5}[a-z_]))v?[-_#]?\d{1,5}(?:[a-z]{1,2}\d?)?(?:[-_./+][\w.+/-]*|with\w+|hash\w*|crypt)?|(?:scram|caching|mysql|bcrypt)[-_(][\w()-]+|base\d\durl|uuid-?v?\d|[23]fa|3des|i18n|a11y|k8s|e2e|ec2|auth0|1password|[<>=~≥]*(?!\d{6}[a-z])\d[\d.,]{0,6}\+?[-_ ]?(?:[a-z]{1,2}|ms|min|mins|sec|secs|days?|hours?|bits?|bytes?|char\w*|digits?|[kmg]ib|%)|[<>=~]*\d+[-.,:/]\d[\d.,:/TZ-]*|[a-z]=\d{1,7}(?:\^\d{1,2})?|#\d+|#I[a-z\d]{5})$/i;

/** An algorithm, a standard, a version, a date or an amount: letters and digits that are no password. */
export function isTechnicalTerm(value: string): boolean {
  return value.length <= 40 && !isRandom(value) && (TERM.test(value) || /^[A-Z]{2,10}-\d{1,6}$/.test(value));
}

/** Words that are followed by a version or a number in a series, as in Chrome120 or user42. */
export function isProductName(word: string): boolean {
  return isNumbered(word.toLowerCase());
}

const isNumbered =
  wordSet(`user users test tests example demo sample foo bar item node worker host server client step level phase round sprint google okta
  issue ticket bug task story case page line table column port error code build release version chapter
  chrome chromium firefox safari edge opera ios ipados macos android windows ubuntu debian centos rhel fedora alpine
  iphone ipad pixel galaxy office microsoft outlook dynamics php ruby rails django laravel symfony angular react next
  dotnet net netcore jdk openjdk spring tomcat mysql mariadb postgres postgresql pgsql oracle mssql sqlserver redis mongo
  openssl libssl bcrypt scrypt zxcvbn gcc clang llvm cuda amd arm aarch intel esp stm ripemd keccak salsa poly bip erc eip
  fips nist owasp soc pci wpa ieee`);
