import { isOrdinaryWord } from "../judge/words.ts";
import { eachMatch, hasAnyOf, includesAny, lazy, matchEnd } from "../scan.ts";
import type { Span } from "../span.ts";
import { readValue, wholeValueSpan } from "./read-value.ts";
import { isRealPassword } from "./urls.ts";

/** Code, or a line of a protocol, that takes a password by position. `lead` ends where the password starts. */
interface Statement {
  /** Lower-case text without which the rule is not tried. */
  hints: readonly string[];
  lead: RegExp;
}

const statements = lazy((): readonly Statement[] => [
  // SQL user
  {
    hints: ["identified "],
    lead: /IDENTIFIED (?:WITH \w{1,40} )?BY (?=\\?["']|\w{0,30}\d)/gi,
  },
  // SQL password function
  { hints: ["password("], lead: /\bPASSWORD\((?=')/g },
  // user and password arguments
  {
    hints: ["auth", "credential", "login(", "signin"],
    lead: /(?:Basic_?Auth|DigestAuth|\bauth ?= ?|Credentials?|\blogin|\bauthenticate|signIn\w{0,30}Password)\( ?(?:"[^"\n]{0,80}"|'[^'\n]{0,80}'), ?(?=["'])/gi,
  },
  // connection arguments
  {
    hints: ["getconnection(", "mysqli", "new pdo(", "pdo->"],
    lead: /(?:getConnection|mysqli(?:_connect)?|new PDO|(?:PDO|mysqli)->(?:__construct|real_connect))\([^,\n]{1,200}, ?["'][^"'\n]{0,80}["'], ?(?=["'])/g,
  },
  // signing key argument
  {
    hints: ["jwt.", "hmac", "cookieparser("],
    lead: /(?:jwt\.(?:sign|verify|encode|decode)\((?:\{[^{}\n]{0,200}\}|\w{1,40}), ?|createHmac\(["']\w{1,12}["'], ?|hmac\.new\(|HMAC\d{3}\(|cookieParser\()(?=b?["'])/g,
  },
  // comparison with the literal first
  {
    hints: ['" ==', "' ==", '" !=', "' !=", '".equals('],
    lead: /(?=["'][^\s"']{6,80}["'](?: [=!]==? |\.equals\()[\w$.]{0,40}(?:passw(?:or)?d|secret|api_?key)\)?\))/gi,
  },
  // password to hash
  {
    hints: ["crypt.", "argon2.", "hash(", "password("],
    lead: /(?:(?:bcrypt|argon2)\.(?:hash|compare|check)\w{0,4}|password_hash|(?:make|hash|check|verify)_?password)\((?=b?["'])/gi,
  },
  // C++ string
  {
    hints: ["string "],
    lead: /string \w{0,40}(?:passw(?:or)?d|secret|api_?key)[({](?=")/gi,
  },
  // PowerShell secure string
  {
    hints: ["convertto-securestring"],
    lead: /ConvertTo-SecureString (?:-String )?(?=["'])/gi,
  },
  // a Wi-Fi network's name and password, on a microcontroller
  {
    hints: ["wifi.begin(", "at+cwjap"],
    lead: /(?:WiFi\.begin\(|AT\+CWJAP\w{0,4}=)"[^"\n]{1,32}", ?(?=")/g,
  },
  // Redis AUTH
  { hints: ["auth "], lead: /(?:^|> )AUTH (?:[a-z]{1,20} )?(?=\S{0,80}\d\S{0,80}$)/gm },
  // Redis AUTH, as MONITOR prints it
  {
    hints: ['auth" "'],
    lead: /\] (?:"HELLO" "\d" )?"AUTH" (?:"[^"\n]{1,80}" (?="(?!SETNAME)))?(?=")/gi,
  },
  // SASL in SMTP, IMAP and POP
  {
    hints: ["auth plain ", "auth xoauth2 ", "authenticate plain ", "authenticate xoauth2 "],
    lead: /\bAUTH(?:ENTICATE)? (?:PLAIN|XOAUTH2) (?=[A-Z\d+/]{0,40}[a-z])(?=[A-Za-z\d+/]{11})/g,
  },
  // PASS in FTP and POP, and LOGIN in IMAP
  {
    hints: [": pass ", "> pass ", ":\tpass ", "\npass ", "1 login ", "2 login "],
    lead: /(?:(?:\bC(?:ommand)?:|>|^(?:USER|331) .{1,80}\r?$)\sPASS|(?:^|[:>] )[A-Za-z]{0,4}\d{1,4} LOGIN \S{1,80}) (?=[^\s/]{1,200}$)/gm,
  },
  // .pgpass line
  {
    hints: [":543", ":6432:", "*:*:"],
    lead: /:(?:543\d|6432|\*):[\w*-]{1,64}:[\w.@*-]{1,64}:/g,
  },
]);

const mayHoldStatement = hasAnyOf(() => [
  "'",
  '"',
  ":543",
  ":6432:",
  "*:*:",
  "identified ",
  "auth",
  "pass ",
  " login ",
]);
const hasHint = hasAnyOf(() => statements().flatMap(({ hints }) => hints));

export function findInStatements(text: string, lowerCase: string): Span[] {
  const spans: Span[] = [];
  if (!mayHoldStatement(lowerCase) || !hasHint(lowerCase)) return spans;
  for (const { hints, lead } of statements()) {
    if (!includesAny(lowerCase, hints)) continue;
    eachMatch(lead, text, (match) => {
      const value = readValue(text, matchEnd(match));
      const isProse =
        /^identified by $/.test(match[0]) &&
        !/'@'|\buser\b/i.test(text.slice(Math.max(0, match.index - 60), match.index));
      if (
        isProse ||
        !isRealPassword(value.text) ||
        (/^[a-z]+$/.test(value.text) && isOrdinaryWord(value.text))
      )
        return undefined;
      const span = wholeValueSpan(text, value);
      spans.push(span);
      return span.end;
    });
  }
  return spans;
}
