import type { Party, Role } from '../../../protocol/records.ts';
import { createParty, distinctParties } from '../parties.ts';
import { integerOf, type OutlookItem, type Properties, PROPERTY, textOf } from './properties.ts';

/** A party whose `address` is an internet address or empty, with what else Outlook has for it. */
interface Person {
  party: Party;
  exchange?: string;
}

type PersonIds = readonly [name: number, address: number, smtpAddress: number];

const AUTHOR: PersonIds = [
  PROPERTY.representedName,
  PROPERTY.representedAddress,
  PROPERTY.representedSmtpAddress,
];
const SENDER: PersonIds = [PROPERTY.senderName, PROPERTY.senderAddress, PROPERTY.senderSmtpAddress];
const RECIPIENT: PersonIds = [PROPERTY.displayName, PROPERTY.address, PROPERTY.smtpAddress];
const RECIPIENT_ROLES: Role[] = ['to', 'to', 'cc', 'bcc'];

/**
 * An Exchange address is resolved through the SMTP PROPERTY, then through the internet headers. What is
 * left waits for the `aliases` of other messages.
 */
export async function peopleOf(
  item: OutlookItem,
  encoding: string,
  inHeaders: Party[],
): Promise<{ parties: Party[]; aliases: [string, string][] }> {
  const people = [await senderOf(item.properties, encoding), ...(await recipientsOf(item, encoding))];
  const byName = new Map(inHeaders.map((party) => [`${party.role} ${party.name}`, party.address]));
  const from = inHeaders.find(({ role }) => role === 'from');
  const aliases: [string, string][] = [];
  const parties = people.map(({ party, exchange }) => {
    const named = party.name ? byName.get(`${party.role} ${party.name}`) : undefined;
    const address = party.address || (party.role === 'from' ? from?.address : named) || '';
    if (exchange && address.includes('@')) aliases.push([exchange, address]);
    return createParty(party.role, address || (exchange ?? ''), party.name);
  });
  const hasRecipients = people.length > 1;
  return { parties: distinctParties(hasRecipients ? parties : [...parties, ...inHeaders]), aliases };
}

/** The person on whose behalf it was sent, as in a From header. */
async function senderOf(properties: Properties, encoding: string): Promise<Person> {
  const represented = await personOf(properties, 'from', AUTHOR, encoding);
  const actual = await personOf(properties, 'from', SENDER, encoding);
  if (represented.party.address) return represented;
  const isSame = represented.exchange
    ? represented.exchange === actual.exchange
    : [actual.party.name, ''].includes(represented.party.name);
  return isSame ? actual : represented;
}

async function recipientsOf(item: OutlookItem, encoding: string): Promise<Person[]> {
  const people: Person[] = [];
  for (const row of await item.recipients()) {
    const role = RECIPIENT_ROLES[((await integerOf(row, PROPERTY.recipientType)) ?? 1) & 3];
    people.push(await personOf(row, role, RECIPIENT, encoding));
  }
  return people;
}

async function personOf(
  properties: Properties,
  role: Role,
  ids: PersonIds,
  encoding: string,
): Promise<Person> {
  const [name, address, smtpAddress] = await Promise.all(ids.map((id) => textOf(properties, id, encoding)));
  const exchange = /^\/o=/i.test(address) ? address.toLowerCase() : undefined;
  const candidates = exchange ? [smtpAddress, name] : [address, smtpAddress, name];
  const internet = candidates.find((candidate) => /^[^\s@]+@[^\s@]+$/.test(candidate));
  return {
    party: createParty(role, internet ?? '', name || (internet || exchange ? '' : address)),
    exchange,
  };
}
