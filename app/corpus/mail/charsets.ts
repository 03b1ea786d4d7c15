import { isAscii, isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import webLabels from 'libmime/lib/charsets.js';
import type { Mark } from '../../protocol/marks.ts';

/** Hears when text had to be read in a character set that the message does not name. */
export type OnGuess = (mark: Mark) => void;

const SUPERSETS = new Map<string, string>(Object.entries(webLabels));
/** Labels that promise no more than ASCII. */
const UNSTATED = /^(|(us-?)?ascii|ansi_x3\.4-19\d\d|iso646-us|us|646|[78]bit|unknown-8bit)$/;
/** The commonest labels. Under these, ASCII needs none of the library's tables, which are slow to load. */
const READS_ASCII = /^(|us-ascii|utf-8|iso-8859-\d+|(windows-|cp)125\d)$/i;

/** Windows' numbers for what iconv-lite knows only by name. */
// prettier-ignore
const CODE_PAGES: Partial<Record<string, string>> = {
  708: 'iso-8859-6', 10000: 'macintosh', 10001: 'cp932', 10002: 'cp950',
  10003: 'cp949', 10006: 'macgreek', 10007: 'maccyrillic', 10008: 'cp936', 10017: 'macukraine', 10029: 'maccenteuro',
  10079: 'maciceland', 10081: 'macturkish', 20127: '', 20866: 'koi8-r', 20932: 'euc-jp', 20936: 'cp936',
  20949: 'cp949', 21866: 'koi8-u', 28591: 'cp1252', 38598: 'iso-8859-8', 50220: 'iso-2022-jp', 50221: 'iso-2022-jp',
  50222: 'iso-2022-jp', 50225: 'iso-2022-kr', 51932: 'euc-jp', 51936: 'cp936', 51949: 'cp949', 52936: 'hz-gb-2312',
  54936: 'gb18030', 65000: 'utf-7', 65001: 'utf-8',
};

/** What iconv-lite lacks. The Korean and Chinese forms are an 8-bit set with the high bits taken off. */
const OTHER_DECODERS: [RegExp, (bytes: Buffer) => string][] = [
  [/^((cs)?iso[-_]?2022[-_]?jp.*|junet)$/, (bytes) => new TextDecoder('iso-2022-jp').decode(bytes)],
  [/^(cs)?iso[-_]?2022[-_]?kr$/, (bytes) => iconv.decode(unshiftKorean(bytes), 'cp949')],
  // Its tables of these two are older, with no euro and no Belarusian short U.
  [/^macintosh$/, (bytes) => new TextDecoder('macintosh').decode(bytes)],
  [/^koi8-u$/, (bytes) => iconv.decode(bytes, 'koi8-ru')],
  [/^hz(-gb-?2312)?$/, (bytes) => iconv.decode(unshiftChinese(bytes), 'gbk')],
];

function withHighBits(run: string): string {
  return run.replace(/[!-~]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) | 0x80));
}

/** RFC 1557 */
function unshiftKorean(bytes: Buffer): Buffer {
  const text = bytes.toString('latin1').replaceAll('\x1b$)C', '');
  // eslint-disable-next-line no-control-regex -- the shifts are control characters
  const unshifted = text.replace(/\x0e([^\x0f\n]*)|\x0f/g, (_, run?: string) => withHighBits(run ?? ''));
  return Buffer.from(unshifted, 'latin1');
}

/** RFC 1843 */
function unshiftChinese(bytes: Buffer): Buffer {
  const unshifted = bytes
    .toString('latin1')
    .replace(
      /~\{((?:[!-}][!-~])*)|~\}|~\r?\n|~(~)/g,
      (_, run?: string, tilde?: string) => tilde ?? withHighBits(run ?? ''),
    );
  return Buffer.from(unshifted, 'latin1');
}

/** The set that a label means in real mail, which is often a superset of the one it names. */
function resolve(label: string): string {
  const written = label.trim().toLowerCase();
  if (UNSTATED.test(written)) return '';
  const name = written.replace(/^x-(ms-)?/, '');
  const page = /^(?:cp|win|windows|ms|ibm|dos)[-_]?(\d+)$/.exec(name)?.[1];
  const known = (SUPERSETS.get(written) ?? SUPERSETS.get(name))?.toLowerCase();
  if (known) return known;
  if (page) return CODE_PAGES[page] ?? `cp${page}`;
  return name === 'uhc' ? 'cp949' : name.replace(/^(iso-8859-[68])-?[ie]$/, '$1');
}

function decoderOf(charset: string): ((bytes: Buffer) => string) | undefined {
  const other = OTHER_DECODERS.find(([pattern]) => pattern.test(charset));
  if (other) return other[1];
  const isCharset = iconv.encodingExists(charset) && !/^(base64|hex|binary)$/.test(charset);
  return isCharset ? (bytes) => iconv.decode(bytes, charset) : undefined;
}

/** Whether the label names a set that can be read, other than ASCII and Unicode. */
export function isLegacyCharset(label: string): boolean {
  const charset = resolve(label);
  return charset !== '' && !/utf|ucs/i.test(charset) && decoderOf(charset) !== undefined;
}

/** ISO 2022 text names its own character set, in an escape sequence. */
export function designatedCharset(bytes: Buffer): string | undefined {
  if (!bytes.includes(0x1b)) return undefined;
  if (bytes.includes('\x1b$)C')) return 'iso-2022-kr';
  return bytes.includes('\x1b$B') || bytes.includes('\x1b$@') ? 'iso-2022-jp' : undefined;
}

/** Without a usable label, text is UTF-8 if it can be, and else Windows-1252. What cannot be read becomes U+FFFD. */
export function decodeText(bytes: Buffer, label = '', onGuess?: OnGuess): string {
  if (READS_ASCII.test(label) && isAscii(bytes) && !bytes.includes(0x1b)) return bytes.toString('latin1');
  const charset = resolve(label) || (isAscii(bytes) ? (designatedCharset(bytes) ?? '') : '');
  const decode = charset === '' ? undefined : decoderOf(charset);
  if (decode) return decode(bytes);
  if (charset.includes('2022')) onGuess?.('unreadable');
  if (isUtf8(bytes)) return iconv.decode(bytes, 'utf-8');
  onGuess?.(charset === '' ? 'charset-assumed' : 'unreadable');
  return iconv.decode(bytes, 'cp1252');
}
