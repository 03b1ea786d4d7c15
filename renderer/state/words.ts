import type { DocumentKind } from '../../app/protocol/records.ts';

/** What an analyst of this kind of corpus calls things. All in lower case. */
export interface Words {
  document: string;
  documents: string;
  person: string;
  people: string;
  group: string;
  links: string;
}

const GENERAL: Words = {
  document: 'document',
  documents: 'documents',
  person: 'author',
  people: 'authors',
  group: 'group',
  links: 'links',
};

export const WORDS: Record<DocumentKind, Words> = {
  mail: {
    document: 'message',
    documents: 'messages',
    person: 'person',
    people: 'people',
    group: 'thread',
    links: 'shared people',
  },
  patent: {
    document: 'patent',
    documents: 'patents',
    person: 'applicant or inventor',
    people: 'applicants and inventors',
    group: 'family',
    links: 'citations',
  },
  text: GENERAL,
  series: GENERAL,
};
