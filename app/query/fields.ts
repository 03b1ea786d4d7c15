import type { Role } from '../protocol/records.ts';

export interface FieldInfo {
  /** For completion. */
  help: string;
  /** How it is said in words. `%` is what is searched for. */
  reading: `${'has' | 'is'} ${string}`;
  /** Set where it searches people, in these roles. */
  roles?: readonly Role[];
}

const SUBJECT: FieldInfo = { help: 'The subject or title', reading: 'has % in its title' };

const TEXT_FIELDS = {
  from: { help: 'The sender or an author', reading: 'is from %', roles: ['from', 'author'] },
  to: { help: 'Someone in To', reading: 'has % in To', roles: ['to'] },
  cc: { help: 'Someone in Cc', reading: 'has % in Cc', roles: ['cc'] },
  bcc: { help: 'Someone in Bcc', reading: 'has % in Bcc', roles: ['bcc'] },
  recipients: {
    help: 'Someone in To, Cc or Bcc',
    reading: 'has % in To, Cc or Bcc',
    roles: ['to', 'cc', 'bcc'],
  },
  participants: {
    help: 'Someone in any role',
    reading: 'has % among its people',
    roles: ['from', 'to', 'cc', 'bcc', 'author', 'inventor', 'applicant'],
  },
  domain: {
    help: 'The domain of a sender or recipient',
    reading: 'has a sender or recipient at %',
  },
  subject: { ...SUBJECT, reading: 'has % in its subject' },
  title: SUBJECT,
  attachment: { help: 'The name of an attachment', reading: 'has % in an attachment’s name' },
  'attachment-text': { help: 'The text of an attachment', reading: 'has % in an attachment’s text' },
  has: { help: 'has:attachment finds messages with any', reading: 'has an attachment' },
  filetype: { help: 'A type of file, such as pdf or word', reading: 'has a file of the type %' },
  'attachment-outcome': {
    help: 'Whether an attachment was read, or why not',
    reading: 'has a file whose outcome is %',
  },
  own: {
    help: 'What the sender wrote, without quotes, signatures and footers',
    reading: 'has % in its writer’s own words',
  },
  claims: { help: 'A patent’s claims', reading: 'has % in its claims' },
  owner: { help: 'An applicant, or its parent', reading: 'has % as an owner', roles: ['applicant'] },
  applicant: { help: 'An applicant, or its parent', reading: 'has % as an applicant', roles: ['applicant'] },
  inventor: { help: 'An inventor', reading: 'has % as an inventor', roles: ['inventor'] },
  class: { help: 'A patent class, or the start of one', reading: 'is in class %' },
} satisfies Record<string, FieldInfo>;

/** These take a whole value, as the filters of the same names do. */
const FILTER_FIELDS = {
  tag: { help: 'One of your tags', reading: 'has the tag %' },
  label: { help: 'The label', reading: 'has the label %' },
  prediction: { help: 'The predicted label', reading: 'is predicted to be %' },
  cluster: { help: 'The number of a cluster', reading: 'is in cluster %' },
  topic: { help: 'The number of a topic', reading: 'is in topic %' },
  custodian: { help: 'Whose mailbox it is from', reading: 'is from the mailbox %' },
  mail: { help: 'Where it went: outbound, inbound, internal, private or counsel', reading: 'is mail %' },
  since: { help: 'From this day on, such as 2001-12-31', reading: 'is dated % or later' },
  until: { help: 'Before this day', reading: 'is dated before %' },
  priority: { help: 'The earliest priority date, such as 2010..2015', reading: 'has a priority date of %' },
  filed: { help: 'The filing date, such as 2010 or >=2010-06', reading: 'has a filing date of %' },
  published: { help: 'The publication date, such as 2020..', reading: 'has a publication date of %' },
  jurisdiction: { help: 'The patent office, such as EP', reading: 'is from the jurisdiction %' },
  kind: { help: 'The kind code, such as B2', reading: 'has the kind code %' },
  status: { help: 'The legal status, such as active', reading: 'has the legal status %' },
  'family-size': { help: 'The size of its family, such as >5', reading: 'has a family of %' },
  cites: { help: 'How many patents it cites, such as 0', reading: 'has a count of citations made of %' },
  'cited-by': { help: 'How many patents cite it, such as >20', reading: 'is cited by %' },
  column: { help: 'Any other column of a table, as "Type=Granted Patent"', reading: 'has %' },
  id: { help: 'The id, as exports give it', reading: 'has the id %' },
  is: { help: 'is:new since the run, is:contained in a later message, or is:near-copy', reading: 'is %' },
} satisfies Record<string, FieldInfo>;

/** The values of `is:`, and how each is said. */
export const STATES = {
  contained: 'wholly contained in a later message',
  'near-copy': 'a near copy of another document',
  new: 'new since the clusters were found',
};
export type State = keyof typeof STATES;

export type FilterField = keyof typeof FILTER_FIELDS;
export type Field = keyof typeof TEXT_FIELDS | FilterField;
export const FIELDS: Record<Field, FieldInfo> = { ...TEXT_FIELDS, ...FILTER_FIELDS };
export const FIELD_NAMES = Object.keys(FIELDS) as Field[];

export function isField(name: string): name is Field {
  return Object.hasOwn(FIELDS, name);
}

export function isFilterField(field: Field | undefined): field is FilterField {
  return field !== undefined && Object.hasOwn(FILTER_FIELDS, field);
}

const VALUE_FIELDS = new Set<Field | undefined>(['domain', 'class', 'has', 'filetype', 'attachment-outcome']);

/** Whether the field compares a value as it was typed, and not its words. */
export function takesValue(field: Field | undefined): boolean {
  return VALUE_FIELDS.has(field) || isFilterField(field);
}
