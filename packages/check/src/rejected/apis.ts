import { squash } from "./technologies.ts";

/** How something is written in code. */
export interface Spelling {
  /** A squashed word that every match holds. */
  key: string;
  /** The source of a pattern. It is compiled only once the key has been seen. */
  pattern: string;
  /** An algorithm is also named by a short string, and SQL stands only in strings. */
  kind: "api" | "algorithm" | "sql";
}

/** What people call it, then how code spells it. `f(` is a call that is no method, and `.f(` is a method. */
const APIS = `
eval: eval( window.eval( globalThis.eval(
exec: exec( execSync( child_process.exec(
pickle pickling: pickle. cPickle.
marshal: marshal.
websocket: WebSocket WebSocketServer
serversentevents sse eventsource: EventSource
localstorage: localStorage
sessionstorage: sessionStorage
indexeddb: indexedDB
innerhtml: .innerHTML dangerouslySetInnerHTML
xhr xmlhttprequest: XMLHttpRequest
setinterval: setInterval(
settimeout: setTimeout(
fetch: fetch(
webworker: Worker(
workerthread: Worker(
threading: threading.
threads: threading.Thread( ThreadPoolExecutor( thread::spawn(
regex regexes regularexpressions: RegExp( re.compile( re.match( re.search( re.sub( regexp. Regex::new(
multiprocessing: multiprocessing.
unsafe: unsafe
unwrap: .unwrap(
panic panicking: panic(
reflection reflect: reflect. Reflect.
mutex mutexes: Mutex
rwlock rwmutex: RwLock RWMutex
goto: goto
cgo: C.
uuid uuidv4: uuidv4( randomUUID( uuid4( uuid.New( Uuid::new_v4(
`;

const ALGORITHMS =
  " md4 md5 sha1 sha256 sha512 crc32 des 3des rc4 blowfish ecb cbc rsa dsa hs256 rs256 pbkdf2 scrypt bcrypt argon2 gzip brotli zstd base64 ";
const SQL =
  /\b(?:OFFSET|FOR UPDATE|SKIP LOCKED|ON DELETE CASCADE|I?LIKE|SELECT \*|TRUNCATE|NOT IN|TRIGGER|NOTIFY)(?!\w)/;

const literal = (text: string): string => text.replace(/[^\w\s]/g, "\\$&");
const DEFINES = "(?<!\\b(?:def|function|fn|func|class|struct|type|interface|let|const|var) )";

/** The spelling of a name as it is typed: `os.system`, `.unwrap(`, `std::sync::Mutex`, `shell=True`. */
export function spell(typed: string): Spelling {
  const words = typed.match(/[\w$]+/g) ?? [];
  const isCall = typed.endsWith("(");
  const start = typed.startsWith(".")
    ? ""
    : `(?<![\\w$${isCall && words.length === 1 ? "." : ""}])${DEFINES}`;
  const end = /[\w$]$/.test(typed) ? "(?![\\w$])" : typed.endsWith(".") ? "(?=\\w)" : "";
  const whole = start + literal(typed).replace("\\=", " ?[=:] ?").replace(/\\\($/, "!?\\(") + end;
  // After an import, code writes only the end of a long path.
  const tail = /(?:\.|::)(\w+(?:\.|::)\w+\(?)$/.exec(typed.slice(1))?.[1];
  return {
    key: squash((typed.includes("=") ? words[0] : words.at(-1)) ?? ""),
    pattern: tail ? `${whole}|(?<![\\w$.:])${literal(tail)}${end}` : whole,
    kind: "api",
  };
}

let apis: Map<string, string[]> | undefined;

function readApis(): Map<string, string[]> {
  const rows = APIS.trim().split("\n");
  return new Map(
    rows.flatMap((row) => {
      const [names = "", spellings = ""] = row.split(": ");
      return names.split(" ").map((name): [string, string[]] => [name, spellings.split(" ")]);
    }),
  );
}

export const isAlgorithm = (name: string): boolean => ALGORITHMS.includes(` ${name} `);

/** Wrong for passwords may be right for a checksum. What only hashes passwords has no such other use. */
export const hasManyUses = (name: string): boolean => isAlgorithm(name) && !/crypt|argon|pbkdf/.test(name);

/** How code spells a well-known API or algorithm, given its squashed name. */
export function knownSpellings(name: string): Spelling[] {
  if (isAlgorithm(name)) {
    const written = name.replace(/(?<=[a-z])(?=\d)/, "[-_]?");
    return [{ key: name, pattern: written, kind: "algorithm" }];
  }
  apis ??= readApis();
  return (apis.get(name) ?? []).map(spell);
}

/** The SQL that an option writes in capitals, as in "OFFSET pagination". */
export function sqlSpelling(option: string): Spelling | undefined {
  const phrase = SQL.exec(option.replace(/\boffset(?=(?:-based|\/limit)? pag)/i, "OFFSET"))?.[0];
  if (!phrase) return undefined;
  const key = squash(phrase.match(/\w+/g)?.at(-1) ?? "");
  return { key, pattern: `\\b${literal(phrase).replaceAll(" ", "\\s+")}(?!\\w)`, kind: "sql" };
}
