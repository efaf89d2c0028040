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
  // Browsers ask for this on a page that names no icon, such as the first paint of a 404.
  rewrites: async () => [{ source: "/favicon.ico", destination: "/icon.svg" }],
  experimental: {
    // A page's code is loaded when it is first opened, which saves memory and start-up time.
    preloadEntriesOnStart: false,
    // Room for the largest note, so that one over the limit gets its own message.
    serverActions: { bodySizeLimit: "4mb" },
    // The package has no source maps.
    ...(process.env.NODE_ENV === "production" && {
      turbopackSourceMaps: false,
      turbopackInputSourceMaps: false,
    }),
  },
  // `npm test` checks the types of the whole project once.
  typescript: { ignoreBuildErrors: true },
};

export default config;
