// Stands in for the guardian's bundle when whytrail runs from source, as in tests. A copy of this file runs, and its
// last argument says where the original is.
const load = require("node:module").createRequire(process.argv.at(-1));
load("tsx/cjs");
load("./guardian-main.ts");
