/** The words that make a question of keywords. They are dropped unless nothing else was typed. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about an and any are aren as at be because been being but by can could d did didn do does doesn don for from had
  has have how i if in instead into is isn it its ll m me my no not of on or our rather re s should so t than that the
  their them then there these they this those to us ve was wasn we were what when where which who why will with won
  would you your`.split(/\s+/),
);

/** The same in Chinese, where no space sets them apart. */
export const CJK_STOP_WORDS =
  /为什么|為什麼|为何|什么时候|是什么|什么|什麼|怎么样|怎么|怎样|如何|是否|是不是|有没有|我们|我們|而不是|这个|那个|哪些|哪个|哪里|[吗嗎呢]$/u;
