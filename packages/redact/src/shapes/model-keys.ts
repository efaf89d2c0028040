import { alnum, hex, type KeyFormat, urlSafe } from "./key-format.ts";

/** Model providers and the services around them. */
// biome-ignore format: a row each
export const modelKeys = (): KeyFormat[] => [
  { name: "OpenAI, Anthropic, DeepSeek, Qwen, Moonshot, OpenRouter", marks: "sk-", body: urlSafe(20), docs: "https://platform.openai.com/docs/api-reference/authentication" },
  { name: "OpenAI session", marks: "sess-", body: alnum(40), docs: "https://platform.openai.com/docs/api-reference/authentication" },
  { name: "Hugging Face", marks: "hf_ api_org_", body: alnum(30), docs: "https://huggingface.co/docs/hub/security-tokens" },
  { name: "Groq", marks: "gsk_", body: alnum(32), docs: "https://console.groq.com/docs/quickstart" },
  { name: "xAI", marks: "xai-", body: alnum(40), docs: "https://docs.x.ai/docs/tutorial" },
  { name: "Perplexity", marks: "pplx-", body: alnum(40), docs: "https://docs.perplexity.ai/guides/getting-started" },
  { name: "Replicate", marks: "r8_", body: alnum(30), docs: "https://replicate.com/docs/topics/security/api-tokens" },
  { name: "Cerebras", marks: "csk-", body: alnum(40), docs: "https://inference-docs.cerebras.ai/api-reference/authentication" },
  { name: "Fireworks", marks: "fw_", body: alnum(22), docs: "https://docs.fireworks.ai/api-reference/introduction" },
  { name: "Together", marks: "tgp_v1_", body: urlSafe(36), docs: "https://docs.together.ai/docs/quickstart" },
  { name: "NVIDIA", marks: "nvapi-", body: urlSafe(40), docs: "https://docs.nvidia.com/ngc/latest/ngc-user-guide.html" },
  { name: "Anyscale", marks: "esecret_", body: alnum(20), docs: "https://docs.anyscale.com/" },
  { name: "Voyage", marks: "pa-", body: "[\\w-]{43}(?![\\w-])", docs: "https://docs.voyageai.com/docs/api-key-and-installation" },
  { name: "Jina", marks: "jina_", body: urlSafe(50), docs: "https://jina.ai/api-dashboard/" },
  { name: "Pinecone", marks: "pcsk_", body: urlSafe(40), docs: "https://docs.pinecone.io/guides/projects/manage-api-keys" },
  { name: "LangSmith", marks: "lsv2_pt_ lsv2_sk_ ls__", body: urlSafe(30), docs: "https://docs.smith.langchain.com/administration/concepts" },
  { name: "LlamaCloud", marks: "llx-", body: alnum(40), docs: "https://docs.cloud.llamaindex.ai/api_key" },
  { name: "Tavily", marks: "tvly-", body: urlSafe(24), docs: "https://docs.tavily.com/documentation/quickstart" },
  { name: "Firecrawl", marks: "fc-", body: hex(32), docs: "https://docs.firecrawl.dev/api-reference/introduction" },
  { name: "Weights & Biases", marks: "wandb_v1_", body: urlSafe(40), docs: "https://docs.wandb.ai/quickstart/" },
  { name: "RunPod", marks: "rpa_", body: alnum(40), docs: "https://docs.runpod.io/get-started/api-keys" },
  { name: "Zhipu", marks: ".", head: "[a-f\\d]{32}", body: "[A-Za-z\\d]{16}(?![\\w.-]\\w)", docs: "https://open.bigmodel.cn/dev/api/http-call/http-auth" },
];
