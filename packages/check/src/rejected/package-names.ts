import { broughtInBy, isService, knownName, squash } from "./technologies.ts";

/** Says which language a package is for, or that it is a client, and so changes nothing about what it is. */
const DECORATION = new Set(
  "node nodejs js ts py python go golang rs rust lib sys es binary client driver sdk connector official".split(
    " ",
  ),
);
/** Around a well-known name, these make a binding of it. `redis-mock` and `redis-parser` have other words. */
const BINDING = new Set(
  (
    "connect django flask fastapi express koa fastify nestjs react vue tokio actix axum async asyncio aio deadpool " +
    "bb8 r2d2 mobc serde store storage adapter cache manager session sessions rate limit keyv confluent server " +
    "core aws google cloud apache passport extended simple admin dom cli web socket io dsl channels"
  ).split(" "),
);
/** The main package of a scope or an organisation is named by its role. */
const ROLE =
  /^(?:core|client|server|common|cli|sdk|node|browser|toolkit|react|vue|api|test|styled|runtime|driver|client[_-]\w+)$/;

/** `pyyaml`, `kafkajs`, `sqlite3` and `aioredis`, without what was joined to the name. */
function withoutAffixes(name: string): string[] {
  const bare = name.replace(/^(?:py|aio|lib)(?=.{3})/, "").replace(/(?<=.{3})js$/, "");
  const guesses = [bare.replace(/(?<=[a-z]{4})\d$/, ""), bare.replace(/^(?:go|async)|py$/, "")];
  return [name, bare, ...guesses.filter((guess) => knownName(guess) || broughtInBy(guess).length > 0)];
}

function namesOfPart(part: string): string[] {
  const words = part.split(/[-_.]+/).filter((word) => !/^v\d+$/.test(word));
  const plain = words.filter((word) => !DECORATION.has(word));
  const bound = withoutAffixes(plain.filter((word) => !BINDING.has(word)).join(""));
  return [
    ...withoutAffixes(words.join("")),
    ...withoutAffixes(plain.join("")),
    ...bound.filter((name) => knownName(name) || broughtInBy(name).length > 0),
    // Each of lodash's functions is also published as `lodash.name`.
    ...(part.startsWith("lodash.") ? ["lodash"] : []),
  ];
}

function namesOfPath(spec: string): string[] {
  const parts = spec.split("/").filter((part) => part && !/^v\d+$/.test(part));
  const [first = "", second = "", third = ""] = parts;
  if (first === "@types") return [];
  if (first.startsWith("@")) {
    const scope = namesOfPart(first.slice(1));
    // `@fastify/redis` is Redis, but `@someone/express` need not be Express.
    const own = namesOfPart(second).filter(isAboutService);
    // A famous library's scope also holds tools that work without it, such as `@babel/parser`.
    const owners = scope.filter((name) => ROLE.test(second) || isAboutService(name) || !knownName(name));
    return [first + second, ...own, ...owners];
  }
  const last = parts.at(-1) ?? "";
  if (parts.length === 1) return namesOfPart(first);
  const isHosted = /^(?:github\.com|gitlab\.com|bitbucket\.org)$/.test(first);
  const paths = [parts.join(""), parts.slice(-2).join(""), ...namesOfPart(last)];
  if (!first.includes(".")) return paths;
  if (!isHosted) return [...paths, ...namesOfPart(second), first.split(".").at(-2) ?? ""];
  const owner = ROLE.test(third) || third === "go" ? namesOfPart(second) : [];
  return [...paths, parts.slice(0, 3).join(""), second + third, ...namesOfPart(third), ...owner];
}

const isAboutService = (name: string): boolean => isService(knownName(name) ?? "");

/** Every name by which a person could mean this package, module path or image, squashed. */
export function packageNames(spec: string): string[] {
  const names = new Set<string>();
  for (const name of namesOfPath(spec.toLowerCase().slice(0, 200))) names.add(squash(name));
  // A set's loop also visits what it adds: amqplib is RabbitMQ, which is a message broker.
  for (const name of names) {
    for (const other of [knownName(name) ?? name, ...broughtInBy(name)]) names.add(other);
  }
  names.delete("");
  return [...names];
}
