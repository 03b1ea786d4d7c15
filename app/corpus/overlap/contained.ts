// A reviewer signs for having skipped what is marked here, so every doubt goes against the mark.

import type { Mark } from '../../protocol/marks.ts';
import type { ThreadMessage } from '../../protocol/overlap.ts';
import { readLayout } from '../cleaning/layout.ts';
import type { Line } from '../cleaning/lines.ts';
import { readSubject } from '../cleaning/subjects.ts';
import { isAttributedTo } from './attribution.ts';
import { flattenLine, type FlatText, joinLines } from './flat-text.ts';

/** Two people may both answer “Agreed”, so a quotation of fewer words of one's own must show whose it is. */
const DISTINCTIVE_WORDS = 40;
/** Bounds what a message that was sent over and over costs. */
const MOST_CONTAINERS = 100;
const PARTLY_READ: Mark[] = ['unreadable', 'encrypted', 'wrapper-damaged'];

/** What Outlook and Notes leave in a text in place of a file or a picture. */
const PLACEHOLDER =
  /<<[^<>]{1,200}>>|\(see attached file:[^()]{1,200}|<embedded [^<>]{1,200}>|\[(?:image|cid:)[^[\]]{0,200}\]|^[ \t]*- .{1,200}\.[a-z][a-z\d]{1,3}[ \t\r]*$/gim;

/** Not “attachments”, which every disclaimer has. */
const SPEAKS_OF_FILE =
  /\b(?:attach(?:ed|ing|ment)|enclos(?:ed|ing)|anbei|anhang|ci-joint|pièce jointe|adjunto)\b/i;

interface Read extends ThreadMessage {
  lines: Line[];
  flattened: string[];
  whole: FlatText;
}

function read(message: ThreadMessage): Read {
  const lines = readLayout(message.text);
  const flattened = lines.map(({ content, end }) => flattenLine(message.text.slice(content, end)));
  return { ...message, lines, flattened, whole: joinLines(lines, flattened, () => true) };
}

/** Whether its text tells of a file that the project does not hold. */
function namesMissingFile({ text, title, lines, files }: Read): boolean {
  const isReply = readSubject(title).relation === 'reply';
  const isMissing = (placeholder: string): boolean =>
    !files.some(({ name }) => name !== '' && placeholder.includes(name));
  // A reply in Outlook quotes the names of files that it does not carry. One in Notes may carry them.
  const isOnlyQuoted = (line: Line | undefined, placeholder: string): boolean =>
    isReply && line !== undefined && (line.depth > 0 || (line.quoted && placeholder.startsWith('<<')));
  return (
    lines.some(
      ({ kind, quoted, content, end }) =>
        kind === 'attachment' && !quoted && isMissing(text.slice(content, end)),
    ) ||
    text.matchAll(PLACEHOLDER).some(({ 0: placeholder, index }) => {
      const line = lines.findLast(({ start }) => start <= index);
      return isMissing(placeholder) && !isOnlyQuoted(line, placeholder);
    })
  );
}

/** A collection may have lost its files without trace. A forward carries those of what it quotes. */
function speaksOfMissingFile({ text, title, lines, files }: Read): boolean {
  const isReply = readSubject(title).relation === 'reply';
  return (
    files.length === 0 &&
    lines.some(
      ({ quoted, content, end }) => !(quoted && isReply) && SPEAKS_OF_FILE.test(text.slice(content, end)),
    )
  );
}

function isKnownWhole(message: Read): boolean {
  return (
    message.whole.tokens !== '' &&
    message.files.every(({ file }) => file !== null) &&
    !message.marks.some((mark) => PARTLY_READ.includes(mark)) &&
    !namesMissingFile(message) &&
    !speaksOfMissingFile(message)
  );
}

function isDistinctive({ text, lines }: Read): boolean {
  const own = lines.filter(({ quoted, kind }) => !quoted && !kind);
  const words = own.flatMap(({ content, end }) => text.slice(content, end).match(/\p{L}+/gu) ?? []);
  return words.length >= DISTINCTIVE_WORDS;
}

function hasSubjectAndFiles(later: Read, earlier: Read): boolean {
  const { topic } = readSubject(earlier.title);
  const holdsTopic = (text: string): boolean => ` ${text.toLowerCase()}`.includes(` ${flattenLine(topic)}`);
  return (
    earlier.files.every(({ file }) => later.files.some((other) => other.file === file)) &&
    (holdsTopic(flattenLine(later.title)) || holdsTopic(later.whole.tokens))
  );
}

function showsWhose(later: Read, line: number, earlier: Read): boolean {
  return (
    (earlier.sender !== undefined && isAttributedTo(earlier.sender, later.text, later.lines, line)) ||
    (later.lines[line].depth === 1 && later.answers !== undefined && later.answers === earlier.messageId)
  );
}

const firstToken = (tokens: string, start = 0): string => tokens.slice(start, tokens.indexOf(' ', start));

/** Whole paragraphs only: “We agree” is not in “We agree with none of it”. */
function standsAt({ tokens, starts }: FlatText, start: number, wanted: string): boolean {
  const end = start + wanted.length;
  return (end === tokens.length || starts.has(end)) && tokens.startsWith(wanted, start);
}

/**
 * For each message of one thread that later ones wholly contain, those, the latest first.
 * `thread` is oldest first, and is read once.
 */
export function findContainers(thread: Iterable<ThreadMessage>): Map<number, number[]> {
  const containers = new Map<number, number[]>();
  const byOpening = new Map<string, { earlier: Read; distinctive: boolean }[]>();
  for (const message of thread) {
    const later = read(message);
    // Answers written between the quoted lines do not break the quotation.
    const marked = joinLines(later.lines, later.flattened, ({ depth }) => depth > 0);
    for (const flat of [later.whole, marked]) {
      for (const [start, line] of flat.starts) {
        for (const { earlier, distinctive } of byOpening.get(firstToken(flat.tokens, start)) ?? []) {
          if (!standsAt(flat, start, earlier.whole.tokens)) continue;
          const known = containers.get(earlier.id) ?? [];
          if (known[0] === later.id || !hasSubjectAndFiles(later, earlier)) continue;
          if (distinctive || showsWhose(later, line, earlier))
            containers.set(earlier.id, [later.id, ...known].slice(0, MOST_CONTAINERS));
        }
      }
    }
    if (!isKnownWhole(later)) continue;
    const opening = firstToken(later.whole.tokens);
    const alike = byOpening.get(opening) ?? [];
    alike.push({
      earlier: { ...later, text: '', lines: [], flattened: [] },
      distinctive: isDistinctive(later),
    });
    byOpening.set(opening, alike);
  }
  return containers;
}
