// Which Dates of one content were one sending. All the project's mail is evidence, but only what an import has
// touched is read.

import { timelessDigest } from '../../corpus/mail/fingerprints.ts';
import { type Dating, divideIntoSendings } from '../../corpus/mail/shifts.ts';
import { type Copy, readCopies } from '../../store/importing/shifted-copies.ts';
import {
  findCoincidences,
  listUnsettled,
  markUnsettled,
  readShiftedSeries,
  saveShiftedSeries,
} from '../../store/importing/shifted-series.ts';
import type { Project } from '../../store/project.ts';

/** Projects store this. */
type HeldDating = Dating & { document: number };
type DatedCopy = Copy & Dating;

export interface Sendings {
  /** Those whose documents may have to change. */
  sendings: Copy[][];
  /** Call with the document that each of their copies has then. */
  save: (homes: Map<Copy, number>) => void;
}

export function findSendings(project: Project): Sendings {
  const stored = readShiftedSeries(project) as HeldDating[][] | undefined;
  const unsettled = new Set(listUnsettled(project));
  // A copy may have given a document its subject, and so taken it away from the rest of its series.
  for (const series of stored?.filter((each) => holdsAny(each, unsettled)) ?? [])
    for (const document of documentsOf(series)) {
      markUnsettled(project, document);
      unsettled.add(document);
    }
  const groups = findCoincidences(project, stored ? 'unsettled' : 'all');
  const touched = groups.flatMap((documents) => seriesAmong(project, documents));
  const known = new Set([...unsettled, ...groups.flat()]);
  const untouched = stored?.filter((series) => !holdsAny(series, known)) ?? [];

  // New evidence may change what was decided for other mail.
  const misplaced = findMisplaced(divideIntoSendings<HeldDating>([...touched, ...untouched]));
  const settled = untouched.filter((series) => !holdsAny(series, misplaced));
  const open = untouched
    .filter((series) => holdsAny(series, misplaced))
    .flatMap((series) => seriesAmong(project, documentsOf(series)))
    .concat(touched);
  const sendings = divideIntoSendings<HeldDating | DatedCopy>([...open, ...settled]);
  return {
    sendings: sendings.filter((sending): sending is DatedCopy[] => 'record' in sending[0]),
    save(homes) {
      const held = open.map((series) => series.map((copy) => heldBy(homes.get(copy) ?? copy.document, copy)));
      saveShiftedSeries(project, [...settled, ...held]);
    },
  };
}

function heldBy(
  document: number,
  { date, title, messageId, automatic, custodians, folders }: Dating,
): HeldDating {
  return { document, date, title, messageId, automatic, custodians, folders };
}

function documentsOf(datings: HeldDating[]): number[] {
  return [...new Set(datings.map(({ document }) => document))].sort((a, b) => a - b);
}

function holdsAny(series: HeldDating[], documents: Set<number>): boolean {
  return series.some(({ document }) => documents.has(document));
}

/** The documents that do not stand for exactly one sending. */
function findMisplaced(sendings: HeldDating[][]): Set<number> {
  const [seen, misplaced] = [new Set<number>(), new Set<number>()];
  for (const documents of sendings.map(documentsOf))
    for (const document of documents)
      (documents.length > 1 || seen.has(document) ? misplaced : seen).add(document);
  return misplaced;
}

/** The copies of each content that has several Dates, earliest first. */
function seriesAmong(project: Project, documents: number[]): DatedCopy[][] {
  const copies = documents
    .values()
    .flatMap((document) => readCopies(project, document))
    .map((copy) => {
      const { date, title, mail } = copy.record;
      return { ...copy, date, title, messageId: mail.messageId, automatic: mail.automatic };
    });
  return [...Map.groupBy(copies, ({ record }) => timelessDigest(record)).values()]
    .filter(({ length }) => length > 1)
    .map((series) => series.sort((a, b) => a.date - b.date));
}
