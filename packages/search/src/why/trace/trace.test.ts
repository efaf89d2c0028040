import fc from "fast-check";
import { expect, test } from "vitest";
import { readFrames } from "./frames.ts";
import { locateFrames } from "./locate.ts";

const TRACKED = [
  "index.js",
  "src/queue.ts",
  "src/my files/(shop)/页.tsx",
  "services/api/src/server.js",
  "services/a/lib/same.js",
  "services/b/lib/same.js",
  "lib/router/index.js",
  "shop/views.py",
  "shop/json/decoder.py",
  "manage.py",
  "core/src/main/java/com/acme/web/Cart.java",
  "core/src/main/kotlin/pay/Card.kt",
  "internal/store/db.go",
  "runtime/panic.go",
  "src/main.rs",
  "app/models/user.rb",
  "Shop/Orders/Order.cs",
];

const places = (trace) => locateFrames(readFrames(trace), TRACKED).map(({ path, line }) => `${path}:${line}`);

test.each([
  ["    at async Queue.run (/srv/app/src/queue.ts:12:5)", "src/queue.ts:12"],
  ["    at /srv/app/index.js:3:1", "index.js:3"],
  ["    at run (C:\\Program Files (x86)\\shop\\src\\queue.ts:12:5)", "src/queue.ts:12"],
  ["    at file:///C:/shop/src/my%20files/(shop)/%E9%A1%B5.tsx:7:1", "src/my files/(shop)/页.tsx:7"],
  ["    at Page (/app/src/my files/(shop)/页.tsx:7:1)", "src/my files/(shop)/页.tsx:7"],
  ["    at run (webpack-internal:///(rsc)/./src/queue.ts:12:5)", "src/queue.ts:12"],
  ["run@http://localhost:5173/src/queue.ts?t=17:12:5", "src/queue.ts:12"],
  [" \x1b[36m❯\x1b[39m run src/queue.ts:\x1b[2m12:5\x1b[22m", "src/queue.ts:12"],
  ["    at listen (/app/src/server.js:9:1)", "services/api/src/server.js:9"],
  ['{"stack":"Error: x\\n    at run (/app/src/queue.ts:12:5)"}', "src/queue.ts:12"],
  ['  File "/usr/src/app/shop/views.py", line 40, in index', "shop/views.py:40"],
  ['  File "D:\\work\\shop\\views.py", line 40, in index', "shop/views.py:40"],
  [
    "\tat app//com.acme.web.Cart$Item.lambda$add$0(Cart.java:21)",
    "core/src/main/java/com/acme/web/Cart.java:21",
  ],
  ["\tat com.acme.pay.CardKt.charge(Card.kt:8) ~[app.jar:1.0]", "core/src/main/kotlin/pay/Card.kt:8"],
  ["\t/home/ci/go/src/shop/internal/store/db.go:88 +0x1d", "internal/store/db.go:88"],
  ["thread 'main' panicked at src/main.rs:4:9:", "src/main.rs:4"],
  ["thread 'main' panicked at 'no', src\\main.rs:4:9", "src/main.rs:4"],
  ["             at ./src/main.rs:4:9", "src/main.rs:4"],
  ["\tfrom /var/www/app/models/user.rb:17:in 'User#save'", "app/models/user.rb:17"],
  ["app/models/user.rb:17:in `save'", "app/models/user.rb:17"],
  [
    "   at Shop.Order.Pay(Int32 id) in C:\\agent\\_work\\Shop\\Orders\\Order.cs:line 31",
    "Shop/Orders/Order.cs:31",
  ],
  ["   在 Shop.Order.Pay() 位置 /src/Shop/Orders/Order.cs:行号 31", "Shop/Orders/Order.cs:31"],
])("finds %s", (trace, place) => expect(places(trace)).toEqual([place]));

test.each([
  "    at next (/app/node_modules/express/lib/router/index.js:280:10)",
  "    at Module._load (node:internal/modules/index.js:12:5)",
  "    at run (/app/dist/index.js:1:900)",
  "    at run (/app/lib/same.js:1:1)",
  "    at run (/opt/other/tools/queue.ts:1:1)",
  '  File "/usr/lib/python3.12/json/decoder.py", line 3, in decode',
  '  File "C:\\Python312\\Lib\\json\\decoder.py", line 3, in decode',
  '  File "/venv/lib/site-packages/shop/views.py", line 3, in x',
  "\tat org.other.web.Cart.add(Cart.java:21)",
  "\t/usr/local/go/src/runtime/panic.go:770 +0x132",
  "\t/go/pkg/mod/example.com/x@v1.2.0/internal/store/db.go:1 +0x1",
  "   at /home/ci/.cargo/registry/src/index/x-1.0/src/main.rs:4:9",
  "\tfrom /usr/local/bundle/gems/x-1.0/app/models/user.rb:17:in 'save'",
])("skips %s", (trace) => expect(places(trace)).toEqual([]));

test("frames come innermost first and once each, and a shared name alone does not outweigh the project's root", () => {
  const python = [
    'File "/app/manage.py", line 1',
    'File "/opt/tool/manage.py", line 9',
    'File "/app/shop/views.py", line 2',
  ];
  expect(places([...python, ...python].join("\r\n"))).toEqual(["shop/views.py:2", "manage.py:1"]);
});

test("any text gives tracked files only, and a huge line does not stall", () => {
  const pieces = fc.constantFrom(
    "at ",
    "(",
    ")",
    "/",
    "\\",
    "..",
    "%",
    "file://",
    "index.js",
    ":1",
    'File "',
    '", line 2',
    "\n",
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 30 }), (parts) =>
      locateFrames(readFrames(parts.join("")), TRACKED).every(({ path }) => TRACKED.includes(path)),
    ),
    { seed: 1 },
  );
  for (const piece of ["a.", " (", 'File "', "/a"]) expect(places(piece.repeat(50_000))).toEqual([]);
});
