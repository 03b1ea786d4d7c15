// Messages that share a fingerprint are versions, each a document, where their text or attachments differ.

import { hash } from 'node:crypto';
import type { DocumentRecord, MailDetails } from '../../protocol/records.ts';
import type { DocumentDetails } from '../documents/documents.ts';
import { digestOf } from '../fingerprint-digest.ts';
import { documentWithFingerprint } from './fingerprints.ts';
import type { Project } from '../project.ts';
import { addedFooter } from './wording.ts';

/** A mail merge may give one Message-ID to thousands. Beyond these, only exact copies are found. */
const MAX_VERSIONS = 20;
/** What programs attach, or name, by themselves: signatures, pictures in the body, and parts with no name. */
const INCIDENTAL = /^(?:unnamed\b.*|smime\.p7s|signature\.asc|att\d+\.\w+|image\d+\.\w+)$/;
/** These may hold any files. */
const WRAPPER = /^(?:winmail\.dat|smime\.p7m)$/;
/** Each store has its own name for an attached message, which is a document anyway. */
const ATTACHED_MESSAGE = /^unnamed message\/|\.(?:eml|msg)$/;

export interface Placement {
  /** The document that the message repeats. It may have been removed since. */
  known?: number;
  /** As it is to be stored. */
  record: DocumentRecord;
  /** The document that an earlier release took it for a copy of. */
  partedFrom?: number;
}

/** A file that the sender attached, which every copy of the message has alike. */
export function isOwnFile(name: string): boolean {
  return ![INCIDENTAL, WRAPPER, ATTACHED_MESSAGE].some((kind) => kind.test(name.toLowerCase()));
}

function haveSameAttachments(first: MailDetails, second: MailDetails): boolean {
  const isChanged = ([name, digest]: [string, string]): boolean => {
    const namesakes = first.attachmentDigests?.filter(([other]) => other === name) ?? [];
    return isOwnFile(name) && namesakes.length > 0 && namesakes.every(([, other]) => other !== digest);
  };
  if (second.attachmentDigests?.some(isChanged)) return false;
  const names = [first, second].map(({ attachments }) =>
    attachments.map((name) => name.normalize().toLowerCase().replace(/\s+/g, ' ').trim()),
  );
  if (names.flat().some((name) => WRAPPER.test(name))) return true;
  const hasMessages = names.flat().some((name) => ATTACHED_MESSAGE.test(name));
  const isFile = (name: string): boolean =>
    !INCIDENTAL.test(name) && (!hasMessages || (/\.\w{2,4}$/.test(name) && !ATTACHED_MESSAGE.test(name)));
  const [left, right] = names.map((list) => list.filter(isFile).sort().join('\n'));
  return left === right;
}

function compare(project: Project, document: number, record: DocumentRecord): 'same' | 'other' | 'removed' {
  const stored = project.row<{ key: string; details: string; text: string }>(
    'SELECT key, details, text FROM documents JOIN bodies ON document = id WHERE id = ?',
    document,
  );
  if (!stored) return 'removed';
  const { mail } = JSON.parse(stored.details) as DocumentDetails;
  if (mail && record.mail && !haveSameAttachments(mail, record.mail)) return 'other';
  const isSame =
    stored.key === record.id || stored.text === '' || addedFooter(stored.text, record.text) !== undefined;
  return isSame ? 'same' : 'other';
}

/** Finds the version that a message repeats, or else gives it the id and fingerprints of a new one. */
export function placeMessage(project: Project, record: DocumentRecord): Placement {
  const { id, fingerprints } = record;
  const found = fingerprints.map((text) => documentWithFingerprint(project, text));
  const candidates = new Set(found.filter((document) => document !== undefined));
  if (candidates.size === 0) return { record };
  // An id goes by the names of attachments, so a version with other bytes under those names needs another.
  const digests = record.mail?.attachmentDigests;
  const spareId = digests ? hash('sha256', JSON.stringify([id, digests])).slice(0, id.length) : id;
  const twin = digests && documentWithFingerprint(project, spareId);
  if (twin !== undefined) return { known: twin, record };
  const [exact] = found;
  if (exact !== undefined && compare(project, exact, record) !== 'other') return { known: exact, record };

  const nameOf = (version: number): string => `${fingerprints.at(-1)} version ${version}`;
  let next = 2;
  for (; next <= MAX_VERSIONS; next++) {
    const document = documentWithFingerprint(project, nameOf(next));
    if (document === undefined) break;
    candidates.add(document);
  }
  const isKeyTaken = project.value('SELECT 1 FROM documents WHERE key = ?', id) !== undefined;
  const key = isKeyTaken ? spareId : id;
  const byRecordOutcome = Object.groupBy(candidates, (document) => compare(project, document, record));
  // Nothing is left of a removed version to compare with, so whatever could be a copy of it stays out.
  const known = byRecordOutcome.same?.[0] ?? byRecordOutcome.removed?.[0];
  if (exact !== undefined && !isKeyTaken)
    project.run('DELETE FROM fingerprints WHERE digest = ?', digestOf(id));
  if (known !== undefined) return { known, record, partedFrom: exact };
  return {
    record: { ...record, id: key, fingerprints: [key, ...fingerprints, nameOf(next)] },
    partedFrom: exact,
  };
}
