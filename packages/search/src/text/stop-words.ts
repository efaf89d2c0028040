const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** Words such as "why" and "the", which only frame a question. They are dropped unless nothing else was typed. */
export const STOP_WORDS = setOf(
  `a about an and any are aren as at be because been being but by can could d did didn do does doesn don for from had
  has have how i if in instead into is isn it its ll m me my no not of on or our rather re s should so t than that the
  their them then there these they this those to us ve was wasn we were what when where which who why will with won
  would you your am couldn hasn haven shouldn weren whom whose wouldn`,
);

/**
 * Everyday words, which count for little. Commit messages seldom have them, so ranking would take their rarity for
 * importance.
 */
export const VAGUE_WORDS = setOf(
  `actually after again ago all alone already also always anymore anything back became become before came cause caused
  certain change changed choose chose come decide decided decision during each else end even ever every exactly get gets
  getting give given gives giving go goes going gone got happen happened happening happens idea inside issue itself just
  keep kind kinds know let like longer made make makes making many matter may mean might more most much must need needed
  needs never now off once one ones only other out over own people pick picked possible problem put really reason remember same see
  seem since some somebody someone something sometimes start started still stop stopped such take takes tell thing
  things through too try under unless until up use used uses using very via want wanted way ways went whether while
  without work worked works wrong yet`,
);

/** Chinese stop words. A pattern, since no space sets them apart. */
export const CJK_STOP_WORDS =
  /为什么[要会]?|為什麼|为何|为啥|是?什么时候|是什么|什么|什麼|怎么样|怎么办|怎么回事|怎么|怎样|如何|是否|是不是|有没有|能不能|可不可以|会不会|要不要|我们|我們|而不是|这个|那个|这么|那么|哪些|哪个|哪里|哪次|的时候|是为了|应该|已经|当时|当初|请问|一些|一下|[吗嗎呢]$/u;

/** Particles, which are also parts of words: they stay in the query, and count for little. */
export const CJK_VAGUE = /[的了是在把被给让会要就都还也很和与有个里着得地吧啊]/u;
