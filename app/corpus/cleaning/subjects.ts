import { PREFIX_PATTERN } from '../../query/reply-prefixes.ts';
import { blankMarkings } from './legends.ts';

export interface Subject {
  /** Where the subject proper starts, after all prefixes and tags. */
  start: number;
  /** In lower case and without brackets. */
  tags: string[];
  /** By its outermost prefix. */
  relation: 'new' | 'reply' | 'forward';
  /** Equal throughout a conversation. */
  topic: string;
}

/** Thunderbird puts all of a forward's subject in brackets. */
const PREFIX = new RegExp(String.raw`${PREFIX_PATTERN}|\s*(\[)fwd?:`, 'iy');
const TAG = /\s*\[([^[\]]{1,40})\]/y;
/** No subject that a person wrote is longer. */
const MAX_LENGTH = 1000;

export function readSubject(title: string): Subject {
  let text = title.slice(0, MAX_LENGTH);
  const subject: Subject = { start: 0, tags: [], relation: 'new', topic: '' };
  for (;;) {
    PREFIX.lastIndex = TAG.lastIndex = subject.start;
    const prefix = PREFIX.exec(text);
    const match = prefix ?? TAG.exec(text);
    if (!match) break;
    subject.start += match[0].length;
    if (prefix?.[2]) text = text.replace(/\]\s*$/, '');
    if (!prefix) subject.tags.push(match[1].toLowerCase());
    else if (subject.relation === 'new') subject.relation = prefix[1] ? 'reply' : 'forward';
  }
  subject.topic = text.slice(subject.start).toLowerCase().replace(/\s+/g, ' ').trim();
  return subject;
}

/** All that `blankSubjectTags` may look for among the common tags. */
export function bracketedIn(title: string): string[] {
  if (!title.includes('[')) return [];
  const prefix = title.slice(0, readSubject(title).start);
  return Array.from(prefix.matchAll(/\[([^[\]]*)\]/g), ([, tag]) => tag.toLowerCase());
}

/** The title with its prefixes, common tags and legal markings turned to spaces, so that every word keeps its place. */
export function blankSubjectTags(title: string, commonTags: ReadonlySet<string>): string {
  const { start } = readSubject(title);
  const prefix = title
    .slice(0, start)
    .replace(/\[([^[\]]*)\]|[^[]+/g, (part, tag?: string) =>
      tag === undefined || commonTags.has(tag.toLowerCase()) ? ' '.repeat(part.length) : part,
    );
  return prefix + blankMarkings(title.slice(start));
}
