/** What readers find in files, on its way to the store. */

import type { Extraction } from './attachments.ts';
import type { Mark } from './marks.ts';
import type { PackedFile, PackedOriginal } from './originals.ts';
import type { PatentFacts } from './patent-facts.ts';
import type { Setting } from './errors.ts';

export type DocumentKind = 'mail' | 'patent' | 'text' | 'series';

export type Role = 'from' | 'to' | 'cc' | 'bcc' | 'author' | 'inventor' | 'applicant';

/** A person or organisation as one document spells it. Either field may be empty, but not both. */
export interface Party {
  role: Role;
  /** Lower case. An Exchange address that could not be resolved stays as `/o=…/cn=…`. */
  address: string;
  name: string;
}

export interface MailDetails {
  /** Without angle brackets, as are `references`. */
  messageId?: string;
  /** Oldest first; In-Reply-To comes last. */
  references: string[];
  /** Gmail's thread id or Outlook's conversation index. */
  providerThread?: string;
  listId?: string;
  /** The headers mark it as sent by a program: Auto-Submitted, Precedence: bulk and the like. */
  automatic?: boolean;
  /** It has a List-Unsubscribe header, and no address to post to. */
  unsubscribe?: boolean;
  /** Minutes east of UTC on the sender's clock. */
  zoneOffset?: number;
  /** A table gave a time that falls on midnight UTC, which would pass for a day without one. */
  hasTime?: true;
  attachments: string[];
  /** Name and digest of those whose bytes were at hand. */
  attachmentDigests?: [string, string][];
  /** `id` of the message that this one was attached to. */
  attachedTo?: string;
  marks?: Mark[];
}

export interface PatentDetails extends PatentFacts {
  claims: string;
  /** A paragraph a line. */
  description?: string;
  /** CPC or IPC symbols without spaces, the main one first. */
  classes: string[];
  family?: string;
}

export interface DocumentRecord {
  kind: DocumentKind;
  /** The input's own id for tables and patents; for mail, a digest that is the same on every import. */
  id: string;
  /** Records that share any of these are one document. */
  fingerprints: string[];
  /** Other ids by which a link may name it, such as a paper's DOI. */
  otherIds?: string[];
  /** For a message that Skein wrote anew: its id in that project. */
  exportedAs?: string;
  /** A message's people as its fingerprints have them, before other messages completed any address. */
  addressing?: string;
  title: string;
  /** The whole body as received. */
  text: string;
  /** Unsanitised. */
  html?: string;
  /** Milliseconds since 1970 in UTC, or null where it cannot be read. */
  date: number | null;
  label?: string;
  parties: Party[];
  /** Ids of the documents that this one cites, inside the corpus or not. */
  cites: string[];
  mail?: MailDetails;
  patent?: PatentDetails;
  /** In step with `mail.attachments`, or a loose document's own file. Without `content` where only the name is known. */
  files?: { name: string; content?: PackedFile }[];
  original?: PackedOriginal;
  /** A load file's, which a new document is given. */
  tags?: string[];
  /** A table's other columns and a provider's labels, by name. */
  fields: Record<string, string>;
}

export interface Origin {
  /** Absolute path of the file; a member of an archive is `archive.zip!/inner/name`. */
  source: string;
  /** Where in the file, unique within it and readable: `line 12`, `message 7`, `Inbox/message 3`. */
  position: string;
  /** Whose mailbox it came from, and the folder in it. */
  custodian?: string;
  folder?: string;
}

export interface LinkRecord {
  source: string;
  target: string;
  weight?: number;
}

export interface LabelRecord {
  id: string;
  label: string;
  /** As in `Origin`. */
  position: string;
}

export interface SeriesRecord {
  id: string;
  /** Ascending, with one value each. */
  steps: number[];
  values: number[];
  /** The steps are days since 1970. */
  dated?: true;
}

/** Everything that reading yields. The ledger counts `document`, `series`, `excluded` and `failed`. */
export type Entry =
  /** A loose file comes with its `extraction`. */
  | { type: 'document'; origin: Origin; document: DocumentRecord; extraction?: Extraction }
  | { type: 'series'; origin: Origin; series: SeriesRecord }
  /** Left out on purpose: a contact card, a patent outside the filter. One entry may stand for many `records`. */
  | { type: 'excluded'; origin: Origin; reason: string; records?: number }
  | { type: 'failed'; origin: Origin; reason: string; settings?: Setting[] }
  | { type: 'links'; source: string; links: LinkRecord[] }
  | { type: 'labels'; source: string; labels: LabelRecord[] }
  /** Something the analyst should know about a file, such as that the export has no citations. */
  | { type: 'notice'; source: string; message: string; settings?: Setting[] }
  /** Once for each file that was read. While it has the same `stamp`, it would give the same entries. */
  | { type: 'source'; source: string; format: string; bytes: number; sha256: string; stamp?: string }
  /** A file that holds no records, or an export that is read only if it is named itself. */
  | { type: 'skipped'; source: string; reason: string; settings?: Setting[]; readIfNamed?: boolean };
