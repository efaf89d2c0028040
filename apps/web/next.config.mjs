import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** @type {import("next").NextConfig} */
const config = {
  output: "standalone",
  outputFileTracingRoot: root,
  turbopack: { root },
  serverExternalPackages: ["better-sqlite3"],
  images: { unoptimized: true },
  poweredByHeader: false,
  compress: false,
  // `npm test` checks the types of the whole project once.
  typescript: { ignoreBuildErrors: true },
};

export default config;
