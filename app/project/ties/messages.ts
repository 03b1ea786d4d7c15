import { domainOf } from '../../corpus/people/addresses.ts';
import { readParticipation, ROLES } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { RECIPIENT_ROLES } from '../../store/search/person-conditions.ts';
import { listParties, type PartyRow } from '../../store/ties/parties.ts';

export interface Party extends PartyRow {
  /** Its address, or its name where it has none. */
  written: string;
  /** Empty where it has none. */
  domain: string;
}

export interface Message {
  document: number;
  senders: Party[];
  /** To, Cc and Bcc. */
  recipients: Party[];
}

const IS_RECIPIENT = ROLES.map((role) => RECIPIENT_ROLES.includes(role));

export function readParties(project: Project): Map<number, Party> {
  return project.cached('parties with domains', ['corpus', 'people'], null, () => {
    const parties = listParties(project).map((party) => ({
      ...party,
      written: party.address || party.name,
      domain: domainOf(party.address),
    }));
    return new Map(parties.map((party) => [party.id, party]));
  });
}

/** `documents` ascend. */
export function* eachMessage(project: Project, documents: Iterable<number>): Iterable<Message> {
  const participation = readParticipation(project);
  const parties = readParties(project);
  let at = 0;
  for (const document of documents) {
    const message: Message = { document, senders: [], recipients: [] };
    while (participation.documents[at] < document) at++;
    for (; participation.documents[at] === document; at++) {
      const [party, role] = [parties.get(participation.parties[at]), participation.roles[at]];
      if (!party) continue;
      if (ROLES[role] === 'from') message.senders.push(party);
      else if (IS_RECIPIENT[role]) message.recipients.push(party);
    }
    yield message;
  }
}

/** Each once, and none that is empty. */
export function keysOf(parties: Party[], keyOf: (party: Party) => string): Set<string> {
  const keys = new Set(parties.map(keyOf));
  keys.delete('');
  return keys;
}
