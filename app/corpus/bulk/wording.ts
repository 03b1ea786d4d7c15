// What the words of one message say about how it was sent. The phrases are English.

export interface Wording {
  /** It tells the reader how to get no more of its kind. */
  unsubscribe: boolean;
  /** It says that a program sent it. */
  automatic: boolean;
  /** It holds another message, so its words may be someone else's. */
  quotes: boolean;
  length: number;
  links: number;
}

/** Of a long text only the ends are read, where mailings speak of themselves. */
const END_LENGTH = 4000;

const UNSUBSCRIBE = [
  /unsubscri|abbestellen|se désabonner|darse de baja/,
  /opt[- ]?out(?: of)? (?:\S+ ){0,3}?(?:e-?mail|mailing|list|offers|click)|\/opt-?out/,
  /opt(?:ed)?[- ]in (?:\S+ ){0,2}?(?:e-?mail|list|receive)/,
  /(?:removed|excluded|taken off|deleted) from (?:our|this|my|any|future) (?:\S+ ){0,3}?(?:list|mail|database|e-?mail)/,
  /remove (?:yourself|your (?:\S+ )?(?:name|address))|to be removed\W+(?:please|click|reply|simply|just|send|go)\b/,
  /remove\W{0,3} (?:in|as) the subject|subject=remove|(?:future|further) (?:e-?)?mailings/,
  /(?:not|no longer) (?:wish|want|like) to receive|(?:rather|prefer) not (?:to )?receive|(?:stop|discontinue) receiving/,
  /(?:cancel|change|manage|modify|update) your (?:\S+ ){0,2}?(?:subscription|e-?mail preferences)/,
  /you(?: are|'re| have)? (?:(?:currently )?subscribed|receiv(?:ed|ing) this (?:\S+ ){0,2}?because)/,
  /view (?:\S+ ){1,2}?in (?:your|a) (?:web )?browser/,
];
/** What a list's server adds below its members' own words. */
const LIST_FOOTER = /\/listinfo\b|unsubscribe@\w*groups\.|majordomo@/;
const AUTOMATIC =
  /(?:do not|don't) (?:reply|respond) (?:directly )?to this (?:\S+ )?(?:e-?mail|message|address)|(?:automatically|auto|system|computer)[- ]generated|(?:generated|sent) automatically|this is an auto(?:mated|matic)|automated (?:e-?mail|message|notification)|(?:mailbox|address) is not monitored/;
const QUOTE = /-{3,} ?(?:original message|forwarded (?:by|message))|begin forwarded message|\bwrote: ?>/;
const LINK = /https?:\/\//g;
const PITCHES = [
  /click (?:here|below|now|on the link)/,
  /(?:100%|absolutely|totally|completely|risk|it's|yours)[- ]free|free (?:gift|trial|quote|shipping|offer|sample|info|consultation|membership|access)|free!/,
  /(?:order|buy|act|call|apply|join|sign up|shop|register|subscribe) (?:now|today)|limited[- ]time|don't (?:miss|delay)|while supplies last/,
  /special offer|exclusive offer|this offer|offer (?:ends|expires|valid)|\d% off|save (?:up to|over|\$?\d)|lowest (?:price|rate)/,
  /money[- ]back|guaranteed|no (?:obligation|credit check|purchase necessary|hidden)/,
  /(?:make|earn|making) (?:\S+ ){0,2}?(?:money|\$\d)|extra (?:income|cash)|financial freedom|work (?:from|at) home|home[- ]based business|business opportunity/,
  /viagra|weight loss|lose (?:weight|\d+ (?:pounds|lbs))|\bherbal\b|\bporn|\bxxx\b|\bpenis\b|online casino|hardcore/,
  /refinanc\w+ your|mortgage (?:rates?|quote)|(?:out of|your) debt|bad credit|life insurance/,
  /you(?:'ve| have) (?:won|been (?:selected|chosen|approved))|chance to win|sweepstakes|claim your/,
  /not spam|unsolicited|bulk e-?mail|one[- ]time (?:e-?)?mail|^\W*adv\b/,
  /dear (?:friend|valued|homeowner|sir ?(?:\/|or) ?madam)/,
  /next of kin|(?:foreign|overseas) (?:bank )?(?:account|partner)|million (?:united states|u\.? ?s\.?) dollars/,
  /(?:strictly|utmost|absolute) confiden\w+ .{0,2000}(?:transfer|the sum of)|urgent (?:business|assistance)/,
  /!!!|\$\$\$/,
];

function wordsOf(title: string, text: string): string {
  const ends =
    text.length > 2 * END_LENGTH ? `${text.slice(0, END_LENGTH)} ${text.slice(-END_LENGTH)}` : text;
  // A single space is left alone, since replacing each would take most of the time.
  return `${title} ${ends}`
    .toLowerCase()
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .replaceAll('’', "'");
}

/** How many kinds of sales talk it has. */
export function countPitches(title: string, text: string): number {
  const words = wordsOf(title, text);
  return PITCHES.filter((pitch) => pitch.test(words)).length;
}

export function readWording(title: string, text: string): Wording {
  const words = wordsOf(title, text);
  return {
    unsubscribe: UNSUBSCRIBE.some((offer) => offer.test(words)) && !LIST_FOOTER.test(words),
    automatic: AUTOMATIC.test(words),
    quotes: QUOTE.test(words),
    length: text.length,
    links: words.match(LINK)?.length ?? 0,
  };
}

const AUTOMATIC_REPLY =
  /^(?:out of (?:the )?office auto|auto(?:matic)?[- ]?(?:reply|response)\b|undeliver(?:able|ed)(?::| mail| message)|returned mail:|delivery (?:status notification|failure)|mail delivery fail|failure notice$|automatische antwort|réponse automatique)/i;

export function isAutomaticReply(title: string): boolean {
  return AUTOMATIC_REPLY.test(title);
}
