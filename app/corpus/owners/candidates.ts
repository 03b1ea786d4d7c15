import { type ComparableName, isCutFrom } from './likeness.ts';
import { consonantsOf } from './sound.ts';

/** What an applicant's patents say about it. */
export interface Applicant {
  id: number;
  names: ComparableName[];
  documents: Set<number>;
  /** Each with the inventions on which they stand for this applicant. */
  inventors: Map<number, Set<number>>;
  /** Families, with the patents that share a priority, on which no other firm stands beside it. */
  ownInventions: Set<number>;
  /** Its name is in another script, or is known only from offices that publish in Cyrillic. */
  isTranscribed: boolean;
}

export function isInOtherScript({ names }: Pick<Applicant, 'names'>): boolean {
  return names.every(({ written }) => /[^\P{L}\p{sc=Latin}]/u.test(written));
}

/** What more applicants than this have in common tells nothing about any two. */
const LARGEST_BLOCK = 12;
const NEIGHBOURS = 4;

function blocksOf({ names, inventors, ownInventions }: Applicant): string[] {
  return [
    ...names.flatMap(({ bag, sounds }) => [
      `words ${bag}`,
      ...sounds.map((sound) => `sound ${consonantsOf(sound).length < 3 ? sound : consonantsOf(sound)}`),
    ]),
    ...inventors.keys().map((inventor) => `inventor ${inventor}`),
    ...ownInventions.values().map((invention) => `invention ${invention}`),
  ];
}

function index(
  applicants: Applicant[],
  keysOf: (applicant: Applicant) => string[],
): Map<string, Applicant[]> {
  const blocks = new Map<string, Applicant[]>();
  for (const applicant of applicants)
    for (const key of new Set(keysOf(applicant))) {
      const block = blocks.get(key);
      if (block) block.push(applicant);
      else blocks.set(key, [applicant]);
    }
  return blocks;
}

export interface Candidates {
  pairs: [Applicant, Applicant][];
  /** Those whose name was cut off before it told several others apart. */
  ambiguous: Set<Applicant>;
}

/** The pairs that are worth comparing, in time that grows with the applicants and not with their square. */
export function findCandidates(applicants: Applicant[]): Candidates {
  const pairs = new Map<string, [Applicant, Applicant]>();
  const add = (a: Applicant, b: Applicant): void => {
    if (a !== b) pairs.set(`${Math.min(a.id, b.id)} ${Math.max(a.id, b.id)}`, a.id < b.id ? [a, b] : [b, a]);
  };
  for (const block of index(applicants, blocksOf).values())
    if (block.length <= LARGEST_BLOCK)
      block.forEach((a, at) => block.slice(at + 1).forEach((b) => add(a, b)));

  const byInitials = index(applicants, ({ names }) => names.flatMap(({ initials }) => initials));
  for (const short of applicants)
    for (const { acronym = '' } of short.names) {
      const block = byInitials.get(acronym) ?? [];
      if (block.length <= LARGEST_BLOCK) for (const long of block) add(short, long);
    }

  const sorted = applicants
    .flatMap((applicant) =>
      applicant.names.map((name) => ({ applicant, name, text: name.plainWords.join('') })),
    )
    .sort((a, b) => Number(a.text > b.text) - Number(a.text < b.text));
  const ambiguous = new Set<Applicant>();
  sorted.forEach(({ applicant, name }, at) => {
    const next = sorted.slice(at + 1, at + 1 + NEIGHBOURS);
    for (const other of next) add(applicant, other.applicant);
    const longer = next.filter((other) => isCutFrom(name, other.name));
    if (new Set(longer.map((other) => other.applicant)).size > 1) ambiguous.add(applicant);
  });
  return { pairs: [...pairs.values()], ambiguous };
}
