export { ModelError } from "./errors.ts";
export { hubAddress } from "./hub.ts";
export { installModel } from "./install-model.ts";
export { type InstalledModel, installedModel, modelBytes, modelPath } from "./installed.ts";
export { DEFAULT_MODEL, KNOWN_MODELS, knownModel, modelId, SMALL_MODEL } from "./known-models.ts";
export { type Model, openModel } from "./open-model.ts";
export { findBundle } from "./start-thread.ts";
