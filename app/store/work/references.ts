// Names for documents and people that hold in another project of the same sources, and give none of their words away.

import type { StoredPerson } from '../../protocol/filter.ts';
import type { UnplacedWork } from '../../protocol/work.ts';
import { type DocumentDetails, documentWithKey } from '../documents/documents.ts';
import { readStored } from '../importing/corrections.ts';
import { documentWithFingerprint } from '../importing/fingerprints.ts';
import { isOwnFile } from '../importing/versions.ts';
import type { Project } from '../project.ts';
import { shortHash } from './items.ts';

/** Each is empty where the document has none. */
interface Hashes {
  title: string;
  text: string;
  files: string;
}

export interface DocumentReference {
  /** Left out where a table's id is an address or the title. */
  id?: string;
  fingerprints: string[];
  hashes: Hashes;
}

const hashOf = (text: string): string => text && shortHash(text.replace(/\s+/g, ''));

function describe(
  project: Project,
  document: number,
): { id?: string; kind: string; hashes: Hashes } | undefined {
  const stored = readStored(project, document);
  if (!stored) return undefined;
  const { key, kind, title, text } = stored;
  const { mail } = JSON.parse(stored.details) as DocumentDetails;
  const own = mail?.attachmentDigests?.flatMap(([name, digest]) => (isOwnFile(name) ? digest : [])) ?? [];
  const files = own.length > 0 ? shortHash([mail?.messageId, own.sort()]) : '';
  const id = key.includes('@') || key === title ? undefined : key;
  return { id, kind, hashes: { title: hashOf(title), text: hashOf(text), files } };
}

/** Gives undefined for a document that has gone. */
export function documentReferrer(project: Project): (document: number) => DocumentReference | undefined {
  // One pass for all, since fingerprints have no index by document.
  const rows = project.rows<{ document: number; digests: string }>(
    'SELECT document, group_concat(lower(hex(digest))) AS digests FROM fingerprints GROUP BY document',
  );
  const digests = new Map(rows.map((row) => [row.document, row.digests]));
  return (document) => {
    const found = describe(project, document);
    return (
      found && { id: found.id, fingerprints: digests.get(document)?.split(',') ?? [], hashes: found.hashes }
    );
  };
}

export type Placement = number | Extract<UnplacedWork['reason'], 'missing' | 'removed' | 'different'>;

/**
 * An id alone does not do. Row 1 of another table has the same one, and among versions of a message the order of
 * import decides which gets the id and the fingerprints that they share.
 */
export function documentFinder(project: Project): (reference: DocumentReference) => Placement {
  let byTitle: Map<string, { id: number }[]> | undefined;
  const withTitle = (hash: string): number[] => {
    byTitle ??= Map.groupBy(
      project.rows<{ id: number; title: string }>(`SELECT id, title FROM documents WHERE kind = 'mail'`),
      ({ title }) => hashOf(title),
    );
    return byTitle.get(hash)?.map(({ id }) => id) ?? [];
  };
  return ({ id, fingerprints, hashes }) => {
    // Only an id that Skein made from the content is a fingerprint.
    const byContent = id === undefined ? undefined : documentWithFingerprint(project, id);
    const byId = id === undefined ? undefined : documentWithKey(project, id);
    const sql = 'SELECT document FROM fingerprints WHERE digest = unhex(?)';
    const named = [byId, byContent, ...fingerprints.map((digest) => project.value<number>(sql, digest))];
    const candidates = [...new Set(named)]
      .filter((document) => document !== undefined)
      .map((document) => ({ document, found: describe(project, document) }));
    const isExact = (other?: Hashes): boolean =>
      other?.title === hashes.title && other.text === hashes.text && other.files === hashes.files;

    const exact = candidates.find(({ found }) => isExact(found?.hashes));
    if (exact) return exact.document;
    if (hashes.files !== '' && candidates.length > 0) {
      const twins = withTitle(hashes.title).filter((other) => isExact(describe(project, other)?.hashes));
      if (twins.length === 1) return twins[0];
    }
    // The first copy stands, so a document may read a little differently here.
    const alike = candidates.find(({ document, found }) => {
      if (!found) return false;
      const { title, text, files } = found.hashes;
      if (files !== '' && hashes.files !== '' && files !== hashes.files) return false;
      if (document === byContent || found.kind === 'patent') return true;
      if (found.kind === 'mail' && document !== byId) return text === hashes.text;
      return (text !== '' && text === hashes.text) || (title !== '' && title === hashes.title);
    });
    if (alike) return alike.document;
    if (candidates.some(({ found }) => !found)) return 'removed';
    return byId === undefined ? 'missing' : 'different';
  };
}

export function hashPerson({ address, name }: StoredPerson): StoredPerson {
  return { address: hashOf(address), name: hashOf(name) };
}

/** The same spelling, or else another of the same address. */
export function personFinder(project: Project): (hashed: StoredPerson) => StoredPerson | undefined {
  let known: { person: StoredPerson; hashed: StoredPerson }[] | undefined;
  return ({ address, name }) => {
    known ??= project
      .rows<StoredPerson>('SELECT address, name FROM parties ORDER BY id')
      .map((person) => ({ person, hashed: hashPerson(person) }));
    const sharing = known.filter(({ hashed }) => hashed.address === address);
    return (sharing.find(({ hashed }) => hashed.name === name) ?? (address ? sharing.at(0) : undefined))
      ?.person;
  };
}
