/** For every agent that edits code. */
export const IN_A_COPY =
  "Your folder is a copy of the project with its installed dependencies and its git history, but no .env or other ignored file. Run the lint and the tests there before you finish. `git diff HEAD` shows all the work that is not committed so far, and `git log` and `git blame` the past. Do not commit.";
