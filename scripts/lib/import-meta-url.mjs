// Injected by esbuild: gives `import.meta.url` a value in a CommonJS bundle.
const url = /* @__PURE__ */ (() => require("node:url").pathToFileURL(__filename).href)();

export { url as "import.meta.url" };
