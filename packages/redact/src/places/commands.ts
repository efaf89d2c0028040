import { isHarmlessValue } from "../judge/harmless.ts";
import { classifyLook } from "../judge/looks.ts";
import { looksMachineMade } from "../judge/randomness.ts";
import { isOrdinaryWord } from "../judge/words.ts";
import { eachMatch, hasAnyOf, lazy, lineBefore, matchAt, matchEnd } from "../scan.ts";
import type { Span } from "../span.ts";
import { readValue, type Value, wholeValueSpan } from "./read-value.ts";
import { isRealPassword } from "./urls.ts";

/** A short flag or position that takes a password in these programs only. Long flags are known by their names. */
interface CommandRule {
  programs: readonly string[];
  /** The source of a pattern for what stands just before the password. */
  flag: string;
  /** The character between user and password, where the argument holds both. */
  after?: string;
  /** Whether the flag has other uses, so that the value must look like a password. */
  isGuess?: boolean;
}

const commands = lazy((): readonly CommandRule[] => [
  { programs: ["curl"], flag: " (?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user(?: {1,9}|=))", after: ":" },
  { programs: ["http ", "https ", "xh "], flag: " (?:-a |--auth[ =])", after: ":" },
  { programs: ["mysql", "mariadb"], flag: " -p(?! )" },
  { programs: ["7z", "rar "], flag: " -h?p(?! )" },
  { programs: ["sshpass"], flag: "(?<=sshpass) -p ?" },
  {
    programs: [
      "docker login",
      "podman login",
      "nerdctl login",
      "buildah login",
      "skopeo login",
      "registry login",
      "oras login",
      "az login",
      "oc login",
      "cf login",
      "mongo",
      "twine ",
      "cqlsh",
      "cypher-shell",
      "influx ",
      "jfrog ",
      "notarytool",
      "-keychain",
    ],
    flag: " -p[ =]",
  },
  { programs: ["redis-cli", "valkey-cli", "keydb-cli"], flag: " (?:-a|AUTH|auth) " },
  {
    programs: ["sqlcmd", "bcp ", "osql", "isql", "mosquitto_", "ipmitool", "zip ", "security import"],
    flag: " -P ?",
  },
  {
    programs: [
      "ldapsearch",
      "ldapadd",
      "ldapmodify",
      "ldapdelete",
      "ldapwhoami",
      "ldappasswd",
      "-generic-password",
      "-internet-password",
    ],
    flag: " -w ",
  },
  { programs: ["smbclient", "rpcclient"], flag: " (?:-U ?|--user[ =])", after: "%" },
  { programs: ["lftp"], flag: " -u ", after: "," },
  { programs: ["openssl"], flag: " (?:-k |-pass(?:in|out|word)? (?=[\"']?pass:)(?:pass:)?)" },
  { programs: ["ssh-keygen"], flag: " -[NP] " },
  { programs: ["snmpwalk", "snmpget"], flag: " -[cAX] " },
  {
    programs: ["htpasswd"],
    flag: " -[a-zA-Z]{0,4}(?:nb|b[a-zA-Z]?n)[a-zA-Z]{0,3} \\S{1,60} | -[a-zA-Z]{0,4}b[a-zA-Z]{0,4} \\S{1,99} \\S{1,60} ",
  },
  { programs: ["rabbitmqctl"], flag: " (?:add_user|change_password|authenticate_user) \\S{1,60} " },
  {
    programs: ["vault login", "cargo login", "vault operator unseal", "ngrok "],
    flag: "(?<=login|unseal) (?![a-z]{1,12}=)(?=\\S{16})| (?:add-)?authtoken ",
  },
  { programs: ["mc alias set", "mc config host add"], flag: " https?://\\S{1,99} \\S{1,128} " },
  { programs: ["snyk auth"], flag: "(?<=auth) (?=\\S{16})" },
  { programs: ["user-secrets set"], flag: "(?<=set) \\S{1,80} ", isGuess: true },
  { programs: ["steamcmd"], flag: " \\+login \\S{1,60} (?!\\+)" },
  { programs: ["isakmp key"], flag: "(?<=key) (?:0 )?", isGuess: true },
  { programs: ["SETUSER", "setuser"], flag: " >(?! )" },
  // Any other program that is given a user.
  {
    programs: ["-u ", "-U ", "--user", "/u ", "/u:", "/ru ", "/user:"],
    flag: " [-/](?:[pP]|pw|rp)[ :]",
    isGuess: true,
  },
  { programs: ["signtool"], flag: " /p " },
  { programs: ["nuget push"], flag: " -k " },
  { programs: ["net use"], flag: "(?<=net use)r \\S{1,60} (?![/*])| /user:\\S{1,60} (?![/*])" },
]);

const hasHint = hasAnyOf(() => [
  " -",
  " /",
  "-cli ",
  "cargo login",
  "signtool",
  "rabbitmqctl",
  "vault ",
  "ngrok",
  "net use",
  "mc ",
  "snyk ",
  "-secrets ",
  " +login ",
  "isakmp ",
  " >",
]);
const namesProgram = hasAnyOf(() => commands().flatMap(({ programs }) => programs));
const REACH = 400;
// A command ends with its line, unless that ends in a backslash, or where the next command starts.
const COMMAND_END = /(?<![\\\r])\r?\n| (?:&&|\|\|?) |; /;
const compiled = new Map<CommandRule, RegExp>();

/** In `key:` the last colon belongs to the argument. */
function withSeparator(text: string, value: Value, { after }: CommandRule): Value {
  return after && !value.quoted && text[value.end] === after && !value.text.includes(after)
    ? { ...value, text: value.text + after }
    : value;
}

function readPassword(text: string, at: number, rule: CommandRule): Span | undefined {
  const value = withSeparator(text, readValue(text, at), rule);
  const separator = rule.after ? value.text.indexOf(rule.after) : value.text.startsWith("pass:") ? 4 : -1;
  if (
    (rule.after && separator < 0) ||
    (!value.quoted && /^--?[a-z]/.test(value.text) && !looksMachineMade(value.text))
  )
    return undefined;
  const inner = readValue(text, value.start + separator + 1);
  // In user:'pass' the quotes start after the colon.
  if (separator >= 0 && inner.quoted && !value.quoted) return isRealPassword(inner.text) ? inner : undefined;
  const password = value.text.slice(separator + 1);
  // Stripe and others take a key as the user, with no password.
  if (password === "" && looksMachineMade(value.text.slice(0, separator), 12))
    return { start: value.start, end: value.start + separator };
  if (
    rule.isGuess &&
    (/mysql|mariadb/.test(lineBefore(text, at, 200)) ||
      !/^(?:chosen|strong|random|key|code|hex)$/.test(classifyLook(password) ?? ""))
  )
    return undefined;
  const isWord = !value.quoted && separator < 0 && /^[a-z]+$/i.test(password) && isOrdinaryWord(password);
  if (isWord || /^(?:flag|option|switch|\d{1,5}:\d{1,5}|3306|27017)$/.test(password)) return undefined;
  if (!isRealPassword(password) || (separator < 0 && isHarmlessValue(password))) return undefined;
  return { start: value.start + separator + 1, end: wholeValueSpan(text, value).end };
}

function findInCommand(text: string, rule: CommandRule, program: string, spans: Span[]): void {
  const flag = compiled.get(rule) ?? new RegExp(rule.flag, "g");
  compiled.set(rule, flag);
  let covered = 0;
  for (let at = text.indexOf(program); at >= 0; at = text.indexOf(program, Math.max(at + 1, covered))) {
    if (/[A-Za-z]/.test(text.charAt(at - 1)) && !/^(?:zip|rar|-)/.test(program)) continue;
    const line = text.slice(at, at + REACH).split(COMMAND_END, 1)[0] ?? "";
    eachMatch(flag, line, (match) => {
      const span = readPassword(text, at + matchEnd(match), rule);
      if (span) spans.push({ start: span.start, end: span.end });
      covered = Math.max(covered, span?.end ?? 0);
      return span && span.end - at;
    });
  }
}

/** `echo hunter2 | docker login --password-stdin`, and the like. */
function findPiped(text: string, spans: Span[]): void {
  eachMatch(/\b(?:echo(?: -n)?|printf(?: ['"]?%s['"]?)?) /g, text, (echo) => {
    const value = readValue(text, matchEnd(echo));
    const reader = matchAt(
      / ?\| ?(?:sudo -S|(?:sudo )?(chpasswd)|[^\n|]{0,200}?(?:--password-stdin|--with-token|passwd --stdin|--passphrase-fd 0|secret (?:create|set|put)))/y,
      text,
      value.next,
    );
    const skip = reader?.[1] ? value.text.indexOf(":") + 1 : 0;
    if (reader && isRealPassword(value.text.slice(skip)))
      spans.push({ start: value.start + skip, end: value.end });
    return undefined;
  });
}

export function findInCommands(text: string): Span[] {
  const spans: Span[] = [];
  if (!text.includes(" ")) return spans;
  for (const rule of hasHint(text) && namesProgram(text) ? commands() : []) {
    for (const program of rule.programs)
      if (text.includes(program)) findInCommand(text, rule, program, spans);
  }
  if (text.includes("|") && (text.includes("echo ") || text.includes("printf "))) findPiped(text, spans);
  return spans;
}
