import { addressParser, decodeWords } from 'postal-mime';
import type { Party, Role } from '../../protocol/records.ts';
import type { Headers } from './headers.ts';
import { readPipermailSender } from './pipermail.ts';

const roles = ['from', 'to', 'cc', 'bcc'] as const;
const bareAddress = /^[\w.+-]+@[\w.-]+$/;

export function partiesOf(headers: Headers): Party[] {
  const parties = roles.flatMap((role) => {
    const listed = (headers.get(role) ?? []).flatMap((value) => parseParties(role, value));
    const names = headers.get(`x-${role}`)?.[0];
    return names ? withArchiveNames(role, listed, names) : listed;
  });
  return distinctParties(parties);
}

/** One sender, and each recipient once, in the first role given: Enron's Bcc only repeats its Cc. */
export function distinctParties(parties: Party[]): Party[] {
  const seen = new Set<string>();
  return parties.filter(({ role, address, name }) => {
    const key = role === 'from' ? '' : address || name;
    return (address !== '' || name !== '') && !seen.has(key) && seen.add(key);
  });
}

export function createParty(role: Role, address: string, name: string): Party {
  const lowerAddress = unquote(address).toLowerCase();
  const plainName = unquote(name).replace(/\s+/g, ' ');
  return { role, address: lowerAddress, name: plainName.toLowerCase() === lowerAddress ? '' : plainName };
}

function unquote(text: string): string {
  const trimmed = text.trim();
  return /^(["']).*\1$/.test(trimmed) ? trimmed.slice(1, -1).trim() : trimmed;
}

function parseParties(role: Role, value: string): Party[] {
  const sender = role === 'from' ? readPipermailSender(value) : undefined;
  if (sender) return [createParty(role, sender.address, decodeWords(sender.name))];
  // Long lists of bare addresses are most of some corpora's headers, and need no grammar.
  const items = value.split(',').map((item) => item.trim());
  if (items.every((item) => bareAddress.test(item))) {
    return items.map((item) => ({ role, address: item.toLowerCase(), name: '' }));
  }
  const parsed = addressParser(value, { flatten: true });
  // A sender is one person, so `Doe, Jane <jane@example.org>` has an unquoted comma and is not a list.
  if (role === 'from' && parsed.length === 2 && !parsed[0].address) {
    return [createParty(role, parsed[1].address ?? '', `${parsed[0].name}, ${parsed[1].name}`)];
  }
  return parsed.map(({ address = '', name }) => createParty(role, address, name));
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
    const name = archiveName(entries[index]);
    return agrees(party.address, name, entries[index]) ? { ...party, name } : party;
  });
}

/** From `Doe, Jane </O=ORG/CN=JDOE>`, `"Jane Doe" <jane@example.org>@ORG` or `Jane Doe/HOU/ORG@ORG`. */
function archiveName(entry: string): string {
  const bracket = entry.indexOf('<');
  const name = unquote(bracket < 0 ? entry.split('/', 1)[0] : entry.slice(0, bracket));
  return name.includes('@') ? '' : decodeWords(name);
}

function agrees(address: string, name: string, entry: string): boolean {
  // More than one comma means that several people ran together.
  if (name === '' || name.indexOf(',') !== name.lastIndexOf(',')) return false;
  const lower = entry.toLowerCase();
  const user = address.slice(0, address.indexOf('@'));
  const surname = user.slice(user.lastIndexOf('.') + 1);
  return lower.includes(address) || (surname.length > 1 && name.toLowerCase().includes(surname));
}
