export { type Stretch, stretchOfCommit } from "./match/stretch.ts";
export { withoutHomePaths } from "./quotes/home-paths.ts";
export { pickQuotes, type Quotes } from "./quotes/pick-quotes.ts";
