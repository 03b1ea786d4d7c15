import { formatCount } from '../../wording/format.ts';
import type { Evidence } from '../people/merge-evidence.ts';
import { type Applicant, isInOtherScript } from './candidates.ts';
import { formsAgree } from './firm-names.ts';
import { compareNames, type Likeness } from './likeness.ts';
import { FULL_WORDS } from './vocabulary.ts';

const NAMED_INVENTORS = 3;

const isFirm = ({ names }: Applicant): boolean => names.some((name) => name.isFirm);
const isOneWord = ({ names }: Applicant): boolean => names.some(({ words }) => words.length === 1);

/** The best likeness between any two of their spellings. */
function likenessOf(a: Applicant, b: Applicant, isAmbiguous: boolean): Likeness | undefined {
  const throughScript = a.isTranscribed || b.isTranscribed;
  return a.names
    .flatMap((first) => b.names.flatMap((second) => compareNames(first, second)))
    .filter(({ kind }) => kind !== 'cut' || !isAmbiguous)
    .map((found) =>
      found.kind === 'sound' && throughScript
        ? { ...found, weight: 3, reason: `${found.reason} One of them is known only through another script.` }
        : found,
    )
    .sort((first, second) => second.weight - first.weight)
    .at(0);
}

/** One invention has the same inventors whoever applies, so only those count who stand on two. */
function sharedInventors(a: Applicant, b: Applicant): number[] {
  return [...a.inventors]
    .filter(([inventor, inventions]) => (b.inventors.get(inventor)?.union(inventions).size ?? 0) > 1)
    .map(([inventor]) => inventor);
}

/** Lens lists a firm's former name beside its present one. Long names often begin with a town, and so are left out. */
function seemsRenamed(a: Applicant, b: Applicant, together: number): boolean {
  const [first, second] = [a, b].map(({ names }) => names[0].words);
  return (
    together >= 3 &&
    together === Math.min(a.documents.size, b.documents.size) &&
    Math.max(first.length, second.length) <= 3 &&
    first[0] === second[0] &&
    !FULL_WORDS.has(first[0])
  );
}

/** What speaks for and against two applicants being one firm. Empty for two that may be private people. */
export function weighApplicants(
  [a, b]: [Applicant, Applicant],
  isAmbiguous: boolean,
  nameOf: (person: number) => string,
): Evidence[] {
  if (!isFirm(a) && !isFirm(b) && !(isOneWord(a) && isOneWord(b))) return [];
  const evidence: Evidence[] = [];
  const likeness = likenessOf(a, b, isAmbiguous);
  if (likeness) evidence.push({ weight: likeness.weight, reason: likeness.reason });

  const inventions = a.ownInventions.intersection(b.ownInventions).size;
  if (inventions > 0)
    evidence.push({
      weight: inventions > 1 ? 3.5 : 2.5,
      reason: `They share ${formatCount(inventions, 'family or priority', 'families or priorities')}.`,
    });

  const inventors = sharedInventors(a, b);
  if (inventors.length > 0) {
    const named = inventors.slice(0, NAMED_INVENTORS).map(nameOf).join(', ');
    evidence.push({
      // People change employers and have namesakes, so inventors alone make no offer.
      weight: Math.min(2, 0.5 + inventors.length / 2),
      reason: `They share ${formatCount(inventors.length, 'inventor')}: ${named}${inventors.length > NAMED_INVENTORS ? ' and others' : ''}.`,
    });
  }

  const together = a.documents.intersection(b.documents).size;
  const isRenamed = seemsRenamed(a, b, together);
  if (isRenamed)
    evidence.push({
      weight: 3,
      reason: 'They begin alike, and one never stands without the other, as after a change of name.',
    });
  // Some databases give an applicant twice, in its own script and in Latin.
  if (together > 0 && isInOtherScript(a) === isInOtherScript(b))
    evidence.push({
      weight: isRenamed ? -0.5 : -3,
      reason: `They stand side by side on ${formatCount(together, 'patent')}.`,
    });

  const [first, second] = [a, b].map(({ names }) => [...new Set(names.flatMap(({ form }) => form ?? []))]);
  if (
    first.length > 0 &&
    second.length > 0 &&
    !first.some((one) => second.some((other) => formsAgree(one, other)))
  )
    evidence.push({
      weight: -0.5,
      reason: `The legal forms differ (${first[0]} and ${second[0]}): they may be two firms of one group.`,
    });
  return evidence;
}
