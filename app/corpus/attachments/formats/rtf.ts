// The library that reads mail bodies knows only the RTF that Outlook wraps them in: no notes, headers or deletions.

import type { NamedFile } from '../../../protocol/attachments.ts';
import { decodeText } from '../../mail/charsets.ts';
import { withoutLogos } from './picture.ts';
import { DAMAGED, isoDate, type Reading, withDeletions } from './reading.ts';

const TOKEN = /\\([a-z]+)(-?\d+)? ?|([^\\{}]*(?:\\'[\da-f]{2}[^\\{}]*)+|[^\\{}]+)|\\?./gis;

// prettier-ignore
const SIGNS = new Map(Object.entries({
  line: '\n', tab: '\t', cell: '\t', nestcell: '\t', emdash: '—', endash: '–', lquote: '‘', rquote: '’', ldblquote: '“',
  rdblquote: '”', bullet: '•', emspace: ' ', enspace: ' ', qmspace: ' ', zwnj: '\u200c', zwj: '\u200d',
  '\\~': '\xa0', '\\_': '-', '\\\\': '\\', '\\{': '{', '\\}': '}',
}));
const PARAGRAPH_END = /^(?:par|row|nestrow|page|sect|column|\\[\r\n])$/;
/** Groups whose text stands apart from the body. */
const STORY = /^(?:(?:header|footer)[lrf]?|footnote|annotation|shptxt|dptxbxtext|title|author|pict|objdata)$/;
/** Groups with no text of their own, though a story may lie inside. */
const SILENT = /^(?:fonttbl|colortbl|stylesheet|info|sp|fldinst|pntxt[ab]|xe|tc)$/;
/** What is there a second time, for older programs. */
const REPEATED = /^(?:shprslt|nonshppict|nonesttables)$/;

/** By `\fcharset`. */
// prettier-ignore
const CODE_PAGES: Partial<Record<number, number>> = {
  0: 1252, 77: 10000, 78: 10001, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255,
  178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250, 254: 437, 255: 850,
};
const DOCUMENT_CODE_PAGES = new Map(Object.entries({ mac: 10000, pc: 437, pca: 850 }));

class Story {
  readonly kind: string;
  readonly #lines: string[] = [];
  #paragraph = '';
  #deletions: string[] = [];
  #wasDeleted = false;

  constructor(kind: string) {
    this.kind = kind;
  }

  write(words: string, isDeleted: boolean): void {
    if (isDeleted) this.#deletions.push((this.#wasDeleted ? (this.#deletions.pop() ?? '') : '') + words);
    else this.#paragraph += words;
    this.#wasDeleted = isDeleted;
  }

  endParagraph(): void {
    this.#lines.push(withDeletions(this.#paragraph, this.#deletions));
    [this.#paragraph, this.#deletions] = ['', []];
  }

  text(): string {
    return [...this.#lines, withDeletions(this.#paragraph, this.#deletions)].join('\n');
  }
}

/** What a group inherits from the one around it. */
interface Group {
  story: Story;
  font?: number;
  isSilent: boolean;
  isRepeated: boolean;
  isDeleted: boolean;
  /** How many characters follow a Unicode one, to stand in for it. */
  standIns: number;
}

export async function readRtfFile(bytes: Buffer): Promise<Reading> {
  const rtf = bytes.toString('latin1').trimStart();
  const { stories, isWhole } = parse(rtf);
  const textsOf = (kind: RegExp): string[] =>
    stories.filter((story) => kind.test(story.kind)).map((story) => story.text());
  const text = [...new Set(textsOf(/^(?!title|author|pict|objdata)/))].join('\n');
  const members: NamedFile[] = [];
  for (const [index, digits] of textsOf(/objdata/).entries())
    members.push(
      ...(await import('./ole.ts')).unwrapOldObject(Buffer.from(digits, 'hex'), `object${index + 1}`),
    );
  const pictures = textsOf(/pict/)
    .filter((digits) => /^(?:ffd8|8950)/i.test(digits))
    .map((digits, index) => ({ name: `image${index + 1}`, bytes: Buffer.from(digits, 'hex') }));
  members.push(...withoutLogos(pictures));
  const created = /\\creatim\\yr(\d+)\\mo(\d+)\\dy(\d+)/.exec(rtf)?.slice(1);
  return {
    text,
    members,
    title: textsOf(/title/).at(0),
    author: textsOf(/author/).at(0),
    date: isoDate(created?.map((part) => part.padStart(2, '0')).join('-')),
    ...(!isWhole && { outcome: 'failed', reason: DAMAGED }),
  };
}

function parse(rtf: string): { stories: Story[]; isWhole: boolean } {
  const stories = [new Story('body')];
  const outer: Group[] = [];
  const fonts = new Map<number | undefined, number | undefined>();
  let group: Group = { story: stories[0], isSilent: false, isRepeated: false, isDeleted: false, standIns: 1 };
  let [codePage, toSkip] = [1252, 0];
  let defaultFont: number | undefined;
  const write = (words: string): void => {
    if (words && !group.isSilent) group.story.write(words, group.isDeleted);
  };
  const tokens = new RegExp(TOKEN);
  for (let token = tokens.exec(rtf); token; token = tokens.exec(rtf)) {
    const [, word = token[0], digits = '1', run = ''] = token;
    const value = Number(digits);
    if (run && /pict|objdata/.test(group.story.kind)) write(run.replace(/\s/g, ''));
    else if (run) {
      const raw = Buffer.from(
        run.replace(/[\r\n]|\\'(..)/g, (_, hex?: string) =>
          hex ? String.fromCharCode(parseInt(hex, 16)) : '',
        ),
        'latin1',
      );
      write(decodeText(raw.subarray(toSkip), `cp${fonts.get(group.font ?? defaultFont) ?? codePage}`));
      toSkip = Math.max(0, toSkip - raw.length);
    } else if (word === '{') {
      outer.push(group);
      [group, toSkip] = [{ ...group }, 0];
    } else if (word === '}') [group, toSkip] = [outer.pop() ?? group, 0];
    else if (word === 'u') {
      write(String.fromCharCode(value));
      toSkip = group.standIns;
    } else if (word === 'bin') {
      const end = tokens.lastIndex + Math.max(0, value);
      write(Buffer.from(rtf.slice(tokens.lastIndex, end), 'latin1').toString('hex'));
      tokens.lastIndex = end;
    } else if (toSkip > 0 && SIGNS.has(word)) toSkip--;
    else if (SIGNS.has(word)) write(SIGNS.get(word) ?? '');
    else if (word === 'uc') group.standIns = value;
    else if (word === 'f') group.font = value;
    else if (word === 'deff') defaultFont = value;
    else if (word === 'fcharset') fonts.set(group.font, CODE_PAGES[value]);
    else if (word === 'ansicpg') codePage = value;
    else if (word === 'deleted') group.isDeleted = value !== 0;
    else if (word === 'plain') Object.assign(group, { font: undefined, isDeleted: false });
    else if (PARAGRAPH_END.test(word)) {
      if (!group.isSilent) group.story.endParagraph();
    } else if (STORY.test(word) && !group.isRepeated) {
      Object.assign(group, { story: new Story(word), isSilent: false, isDeleted: false });
      stories.push(group.story);
    } else if (REPEATED.test(word)) group.isSilent = group.isRepeated = true;
    // OpenOffice also writes this mark in the middle of a group, where it hides nothing.
    else if (word === '\\*')
      group.isSilent ||= /\{\s*$/.test(rtf.slice(Math.max(0, token.index - 8), token.index));
    else if (SILENT.test(word)) group.isSilent = true;
    else codePage = DOCUMENT_CODE_PAGES.get(word) ?? codePage;
  }
  return { stories, isWhole: outer.length === 0 };
}
