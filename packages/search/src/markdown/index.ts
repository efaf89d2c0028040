export { pullRequestMarkdown } from "./pull-request.ts";
export { markdownText } from "./text.ts";
