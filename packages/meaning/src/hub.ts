import { ModelError } from "./errors.ts";

/** Where models are downloaded from. */
export function hubAddress(): URL {
  const address = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/*$/, "/");
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new ModelError("failed", "HF_ENDPOINT must be an http or https URL, with no name or password in it.");
}
