import { addressParser } from 'postal-mime';
import type { Party, Role } from '../../protocol/records.ts';
import { decodeWords, recodeWords } from './encoded-words.ts';
import type { Headers } from './headers.ts';
import { readPipermailSender } from './pipermail.ts';
import { trueSender } from './senders.ts';

export const MAIL_ROLES = ['from', 'to', 'cc', 'bcc'] as const;
const BARE_ADDRESS = /^[\w.+-]+@[\w.-]+$/;
const ADDRESS = String.raw`\w[\w.+-]{0,99}@\w[\w.-]{0,99}`;
const USUAL_ITEM = new RegExp(
  String.raw`[ \t]{0,99}(?:(${ADDRESS})|(?:"(\w[\w ,.'-]{0,99})" ?|(\w[\w .'-]{0,99}))?<(${ADDRESS})>)(?:,|$)`,
  'y',
);
/** Text in quotes or round brackets, or else a list's whole item of the form `van Dam, Jan P.` */
const INVERTED_NAME =
  /"[^"]*"|\([^()]*\)|(?<=^|[,;] ?)((?:\p{Ll}{1,4} ){0,2}\p{Lu}[\p{L}'’-]{1,40}, \p{Lu}[\p{L}-]{1,40}(?: \p{Lu}\.?){0,2})(?= ?(?:[<,;]|$))/gu;
/** What follows a comma and still belongs to the name before it. */
const SUFFIX =
  /^(?:[JS]r|II|III|IV|Esq|Ph\.? ?D|M\.?D|J\.?D|CPA|CFA|MBA|P\.?E|RN|Inc|Ltd|LL[CP])\.?(?: \(.*\))?$/;
const SURNAME = /^(?:\p{Ll}{1,4} ){0,2}\p{Lu}[\p{L}'’-]+(?: [JS]r\.?| I{2,3})?$/u;
const GIVEN_NAME = /^\p{Lu}[\p{L}.-]*(?: \p{Lu}\.?)*(?: \(.*\))?$/u;

export function partiesOf(headers: Headers): Party[] {
  let parties: Party[] = [];
  for (const role of MAIL_ROLES) {
    const values = headers.get(role) ?? (role === 'bcc' ? headers.get('x-libpst-forensic-bcc') : undefined);
    const listed = values ? parseParties(role, role === 'from' ? values[0] : values.join(', ')) : [];
    if (role === 'from' && listed.length > 0)
      listed[0] = trueSender(listed[0], headers, (value) => parseParties('to', value));
    const names = headers.get(`x-${role}`)?.[0];
    parties = parties.concat(names ? withArchiveNames(role, listed, names) : listed);
  }
  return distinctParties(parties);
}

/** One sender, and each recipient once in To and once in Cc. Bcc has only the others, since Enron's repeats its Cc. */
export function distinctParties(parties: Party[]): Party[] {
  const distinct: Party[] = [];
  const first = new Map<string, Party>();
  const inBoth = new Set<string>();
  for (const party of parties) {
    const { role, address, name } = party;
    if (address === '' && name === '') continue;
    const key = role === 'from' ? '' : address || name;
    const earlier = first.get(key);
    if (!earlier) {
      first.set(key, party);
      distinct.push(party);
    } else if (role !== earlier.role && role !== 'bcc' && earlier.role !== 'bcc' && !inBoth.has(key)) {
      inBoth.add(key);
      // Under one spelling, so that whatever counts parties can tell that it is one.
      distinct.push({ ...earlier, role });
    }
  }
  return distinct;
}

export function createParty(role: Role, address: string, name: string): Party {
  const lowerAddress = unwrap(unquote(address).toLowerCase());
  const plainName = unquote(name).replace(/\s+/g, ' ');
  return { role, address: lowerAddress, name: plainName.toLowerCase() === lowerAddress ? '' : plainName };
}

/**
 * Exchange wraps a foreign address as `IMCEATYPE-encoded@its.own.domain`. Inside is an Exchange address,
 * or from a Notes gateway perhaps an internet address.
 */
function unwrap(address: string): string {
  if (!address.startsWith('imcea')) return address;
  const encoded = address.slice(address.indexOf('-') + 1, address.lastIndexOf('@')).replaceAll('_', '/');
  const inner = encoded.replace(/\+([0-9a-f]{2})/g, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  if (address.startsWith('imceaex-')) return inner;
  return /(?:^|<)([^\s<>@]+@[\w-]+\.[\w.-]+)/.exec(inner)?.[1] ?? address;
}

function unquote(text: string): string {
  const trimmed = text.trim();
  const isQuoted = (trimmed[0] === '"' || trimmed[0] === "'") && trimmed.endsWith(trimmed[0]);
  return isQuoted ? trimmed.slice(1, -1).trim() : trimmed;
}

/** Outlook writes `Reed, Bo; Stone, Ada` without the quotes that would keep each name whole. */
function quoteInvertedNames(list: string): string {
  return /, \p{Lu}/u.test(list)
    ? list.replace(INVERTED_NAME, (all, name?: string) => (name ? `"${name}"` : all))
    : list;
}

export function parseParties(role: Role, written: string): Party[] {
  const sender = role === 'from' ? readPipermailSender(written) : undefined;
  if (sender) return [createParty(role, sender.address, decodeWords(sender.name))];
  const regular = regularise(recodeWords(written));
  const value = role === 'from' ? regular : quoteInvertedNames(regular);
  return joinSplitNames(
    parseUsualList(role, value) ?? parseSimpleList(role, value) ?? parseAnyList(role, value),
    value,
  );
}

export function parseAnyList(role: Role, value: string): Party[] {
  return addressParser(value, { flatten: true }).map(({ address = '', name }) =>
    createParty(role, address, name),
  );
}

/** Nearly all lists have only `a@b.org`, `Ada Stone <a@b.org>` and `"Stone, Ada" <a@b.org>`, and need no grammar. */
export function parseUsualList(role: Role, value: string): Party[] | undefined {
  const parties: Party[] = [];
  USUAL_ITEM.lastIndex = 0;
  while (USUAL_ITEM.lastIndex < value.length) {
    const match: (string | undefined)[] | null = USUAL_ITEM.exec(value);
    if (!match) return undefined;
    const [, bare, quoted, plain, bracketed = ''] = match;
    parties.push(
      bare
        ? { role, address: unwrap(bare.toLowerCase()), name: '' }
        : createParty(role, bracketed, quoted ?? plain ?? ''),
    );
  }
  return parties;
}

/** Takes out what names nobody, and respells Outlook's `[mailto:…]`. */
function regularise(list: string): string {
  if (!/[[(:]/.test(list)) return list;
  return list
    .replace(/\[(?:mailto|smtp): ?([^\s[\]]+)\]|<mailto:([^\s<>]+)>/gi, '<$1$2>')
    .replace(/(<[^\s<>]+)\s?<[^\s<>]+>\s?>/g, '$1>')
    .replace(/;\s?\([^()@]*\)\s?(?=[,;]|$)/g, ';')
    .replace(/<[^<>@:]*: ?;(?:@[\w.-]*)?>/g, '')
    .replace(/(?<=[\w.])\([^()]*\)(?=@)|(?<=@)\([^()]*\)/g, '')
    .replace(/^\([^()@]*\b(?:suppressed|undisclosed|recipients?|not shown)\b[^()@]*\)$/i, '');
}

/** An unquoted comma cuts `Hugo Wren, Jr.` in two. A sender is one person, so there every comma is in the name. */
function joinSplitNames(parties: Party[], list: string): Party[] {
  const joined: Party[] = [];
  for (const party of parties) {
    const last = joined.at(-1);
    const isRest =
      last?.address === '' &&
      last.name !== '' &&
      last.name.length < 200 &&
      (party.role === 'from' ||
        SUFFIX.test(party.name) ||
        (party.address !== '' &&
          SURNAME.test(last.name) &&
          GIVEN_NAME.test(party.name) &&
          !list.includes(`${last.name};`)));
    if (isRest)
      joined[joined.length - 1] = { ...party, name: [last.name, party.name].filter(Boolean).join(', ') };
    else joined.push(party);
  }
  return joined;
}

/** Long lists of bare addresses are most of some corpora's headers, so only their odd items get the grammar. */
function parseSimpleList(role: Role, value: string): Party[] | undefined {
  // Only inside these can a comma be anything but a separator.
  if (/["(:;[]/.test(value) || (role === 'from' && value.includes(','))) return undefined;
  const parties: Party[] = [];
  for (const item of value.split(',')) {
    const text = item.trim();
    if (BARE_ADDRESS.test(text)) parties.push({ role, address: unwrap(text.toLowerCase()), name: '' });
    else
      for (const { address = '', name } of addressParser(text))
        parties.push(createParty(role, address, name));
  }
  return parties;
}

/**
 * The Enron release has addresses in From and To, and names in X-From and X-To. The lists can differ, so
 * a recipient takes a name only where they are equally long and the address agrees with the name.
 */
function withArchiveNames(role: Role, parties: Party[], value: string): Party[] {
  if (role === 'from') {
    const name = archiveName(value);
    const [sender] = parties.length > 0 ? parties : [{ role, address: '', name: '' }];
    return [{ ...sender, name: name || sender.name }];
  }
  const entries = value.split(value.includes('<') ? /(?<=>), / : ', ');
  if (entries.length !== parties.length) return parties;
  return parties.map((party, index) => {
    const { address } = party;
    const name = archiveName(entries[index]);
    return agrees(address, name, entries[index]) ? { role, address, name } : party;
  });
}

/** From `Doe, Jane </O=ORG/CN=JDOE>`, `"Jane Doe" <jane@example.org>@ORG` or `Jane Doe/HOU/ORG@ORG`. */
function archiveName(entry: string): string {
  const bracket = entry.indexOf('<');
  const written = bracket < 0 ? entry.split('/', 1)[0] : entry.slice(0, bracket);
  const name = unquote(written.replaceAll('\\', ''));
  if (name.includes('@')) return '';
  return name.includes('=?') ? decodeWords(name) : name;
}

function agrees(address: string, name: string, entry: string): boolean {
  // More than one comma means that several people ran together.
  if (name === '' || name.indexOf(',') !== name.lastIndexOf(',')) return false;

  const user = address.slice(0, address.indexOf('@'));
  const surname = user.slice(user.lastIndexOf('.') + 1);
  if (surname.length > 1 && name.toLowerCase().includes(surname)) return true;
  return address !== '' && entry.toLowerCase().includes(address);
}
