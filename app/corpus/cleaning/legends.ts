// Legal wording, which says how a message is to be handled and nothing of what it is about.

const MARKING =
  /(?:(?:strictly|highly|legally|private (?:and|&)) )?(?:confidential|privileged)|att(?:orne)?y[- /]+client(?: ?(?:communications?|privileged?))?|(?:att(?:orne)?y(?:'s)? )?work[- ]product|privileges? asserted|do not (?:distribute|forward)|for (?:internal use|settlement (?:discussions|purposes)) only/;
const MARKINGS = new RegExp(`\\b(?:${MARKING.source})\\b(?: communications?\\b)?`, 'gi');

/** A line of nothing but markings, such as "Privileged & Confidential". */
export const LEGEND = new RegExp(
  `^\\W*(?:(?:${MARKING.source})(?: communications?)?(?:\\W+and)?\\W*)+$`,
  'i',
);

export const DISCLAIMER_OPENING =
  /^\W*(?:[\w ]{0,16}(?:notice|disclaimer)\W+)?(?:(?:this|the) (?:e-?mail|electronic|message|communication|information|transmission)|e-?mail transmission)/i;

const CLAUSES = [
  /confidential|privileged/i,
  /intended (?:only|solely|recipient|for)|addressee|sole use/i,
  /in error|by mistake|errors or omissions/i,
  /(?:notify|contact) the sender|(?:delete|destroy) (?:it|this|the|all)/i,
  /prohibited|liability|unauthori[sz]ed/i,
  /viruses|intercepted/i,
];
/** Ordinary prose may well have two. */
const FEWEST_CLAUSES = 3;

export function readsAsDisclaimer(paragraph: string): boolean {
  const text = paragraph.replace(/[\s>]+/g, ' ');
  return CLAUSES.filter((clause) => clause.test(text)).length >= FEWEST_CLAUSES;
}

/** The markings are turned to spaces, so that every other word keeps its place. */
export function blankMarkings(subject: string): string {
  return subject.replace(MARKINGS, (marking) => ' '.repeat(marking.length));
}
