export { squashEntries } from "./squash.ts";
