import { isWithin } from '../../corpus/patents/classes.ts';
import { difference, intersection, toSortedSet, union } from '../../numeric/sorted-sets.ts';
import { classSymbol } from '../../protocol/patent-class.ts';
import { type AskedOutcome, extensionsOf } from '../../query/attachment-values.ts';
import { FIELDS } from '../../query/fields.ts';
import { patentNumbersIn } from '../../query/patent-numbers.ts';
import { type Match, type Pattern, phrasesOf, type Query } from '../../query/tree.ts';
import { isLiteral, matcherOf } from '../../query/wildcards.ts';
import { wordsOf } from '../../query/words.ts';
import { documentsWithOutcome } from '../../store/attachments/outcomes.ts';
import { allDocuments } from '../../store/documents/by-document.ts';
import { ROLES } from '../../store/people/people.ts';
import { withSubsidiaries } from '../../store/owners/spellings.ts';
import type { Project } from '../../store/project.ts';
import {
  documentsOfFiles,
  documentsWithAttachments,
  documentsWithFileType,
} from '../../store/search/attachments.ts';
import { updateIndex } from '../../store/search/indexing.ts';
import { documentsByClass, documentsOfAttachments, documentsOfParties } from '../../store/search/lookups.ts';
import { WordIndex } from '../../store/search/word-index.ts';
import { findInOwnText } from './own.ts';
import { findParties, findPartiesAtDomain } from './people.ts';

/** The ids of the documents of which the query is true, ascending. */
export function evaluateQuery(project: Project, query: Query): Int32Array {
  updateIndex(project);
  return project.read(() => evaluate(project, query));
}

function evaluate(project: Project, query: Query): Int32Array {
  if (query.type === 'match') return toSortedSet(findMatching(project, query));
  if (query.type === 'not') return difference(allDocuments(project), evaluate(project, query.part));
  if (query.type === 'or') return union(query.parts.map((part) => evaluate(project, part)));
  const [first, ...others] = query.parts;
  return others.reduce(
    (found, part) =>
      part.type === 'not'
        ? difference(found, evaluate(project, part.part))
        : intersection(found, evaluate(project, part)),
    evaluate(project, first),
  );
}

function findMatching(project: Project, { field, pattern }: Match): ArrayLike<number> {
  const documents = new WordIndex(project, 'document_search');
  const attachments = new WordIndex(project, 'attachment_search');
  const files = new WordIndex(project, 'file_search');
  switch (field) {
    case undefined:
      return union([
        ...[pattern, ...numbersAsPhrases(pattern)].map((each) => documents.find(each)),
        documentsOfParties(project, new WordIndex(project, 'party_search').find(pattern), ROLES),
        documentsOfAttachments(project, attachments.find(pattern)),
        documentsOfFiles(project, files.find(pattern)),
      ]);
    case 'subject':
    case 'title':
      return documents.find(pattern, ['title']);
    case 'claims':
      return documents.find(pattern, ['claims']);
    case 'attachment':
      return documentsOfAttachments(project, attachments.find(pattern));
    case 'attachment-text':
      return documentsOfFiles(project, files.find(pattern));
    case 'has':
      return documentsWithAttachments(project);
    case 'filetype':
      return phrasesOf(pattern).flatMap(({ text }) => documentsWithFileType(project, extensionsOf(text)));
    case 'attachment-outcome':
      return phrasesOf(pattern).flatMap(({ text }) =>
        documentsWithOutcome(project, text.toLowerCase() as AskedOutcome),
      );
    case 'own':
      return findInOwnText(project, pattern);
    case 'class':
      return phrasesOf(pattern).flatMap(({ text }) => findInClass(project, text));
    case 'applicant':
    case 'owner':
      return documentsOfParties(project, withSubsidiaries(project, findParties(project, pattern)), [
        'applicant',
      ]);
    case 'domain':
      return documentsOfParties(project, findPartiesAtDomain(project, pattern), ROLES);
    default:
      return documentsOfParties(project, findParties(project, pattern), FIELDS[field].roles ?? []);
  }
}

function numbersAsPhrases(pattern: Pattern): Pattern[] {
  if (pattern.type !== 'phrase') return [];
  return patentNumbersIn(pattern.text).map((text) => ({ type: 'phrase', terms: wordsOf(text), text }));
}

export function findInClass(project: Project, typed: string): number[] {
  const wanted = classSymbol(typed).replaceAll('!', '*');
  const fits = isLiteral(wanted) ? (symbol: string) => isWithin(symbol, wanted) : matcherOf(wanted);
  return [...documentsByClass(project)].flatMap(([symbol, documents]) => (fits(symbol) ? documents : []));
}
