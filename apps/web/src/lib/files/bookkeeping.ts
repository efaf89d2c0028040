/** Files that change along with everything else. */
export const BOOKKEEPING =
  /(?:^|\/)(?:CHANGE(?:LOG|S)[^/]*|package\.json|go\.(?:sum|mod)|[^/]*[.-]lock(?:\.json|\.yaml)?)$/;
