import { commonFrom } from '../../corpus/cleaning/repeats.ts';
import { resized } from '../../corpus/columns.ts';
import { DisjointSets } from '../../corpus/disjoint-sets.ts';
import { type Envelopes, findCommonTags, KINDS } from '../../corpus/envelopes.ts';
import { NO_ROW } from '../../corpus/keys.ts';
import type { Identity } from '../../corpus/people/identities.ts';
import type { Participation } from '../../corpus/people/participation.ts';
import { type PeopleEvidence, updateIdentities } from '../../corpus/people/update.ts';
import { extendHash } from '../../corpus/text/hashing.ts';
import { Messages } from '../../corpus/threads/messages.ts';
import { findThreads, type ThreadEvidence } from '../../corpus/threads/threads.ts';
import type { SparseMatrix } from '../../numeric/sparse.ts';
import type { LinkTally } from '../../protocol/ledger.ts';
import type { Task } from '../../protocol/progress.ts';
import type { DocumentKind } from '../../protocol/records.ts';
import { saveIdentities, saveSomeIdentities } from '../../store/people/identities.ts';
import { readTitle } from '../../store/documents/documents.ts';
import {
  loadOutlineState,
  readParties,
  readSomeParties,
  saveOutlineState,
} from '../../store/preparation/outline.ts';
import { readBody } from '../../store/preparation/preparation.ts';
import { type Relations, saveRelations } from '../../store/preparation/relations.ts';
import type { Project } from '../../store/project.ts';
import { citationsOf, type LinkState, updateLinks } from './citations.ts';
import { updateEnvelopes } from './envelopes.ts';
import { type FamilyState, updateFamilies } from './families.ts';
import { applyIdentities } from './identities.ts';

/** Who wrote what, and what belongs together. Arrays go by row. */
export interface Outline {
  documents: Int32Array;
  isMail: Uint8Array;
  kinds: Set<DocumentKind>;
  dates: Float64Array;
  participation: Participation;
  /** The lowest row of the thread or family. */
  groups: Int32Array;
  /** The row that a message answers, or `NO_PARENT`. */
  parents: Int32Array;
  /** Equal for the messages that one person sent under much the same subject. */
  forms: Int32Array;
  /** By party id: the capitalised words of a person's name, or else empty. */
  ownNames: string[];
  /** Those that stand before many subjects. */
  subjectTags: string[];
  citations: SparseMatrix;
  tally: LinkTally;
}

const THREADING = { stage: 'Finding threads' };

/** What the next preparation starts from. */
interface OutlineState {
  envelopes: Envelopes;
  people: PeopleEvidence;
  threads: ThreadEvidence;
  families: FamilyState;
  links: LinkState;
  groups: Int32Array;
}

/**
 * Reads only the documents that are new or were edited, and those that they bear on. It commits what it finds, so
 * that a stop later in the preparation does not lose that.
 */
export async function outlineCorpus(project: Project, task: Task, { anew = false } = {}): Promise<Outline> {
  await task.step({ stage: 'Identifying people' });
  const earlier = anew ? undefined : (loadOutlineState(project) as OutlineState | undefined);
  const { envelopes, changed, identities, people } = project.read(() => identifyPeople(project, earlier));
  const { documents, dates, participation } = envelopes;
  const kinds = new Set(KINDS.filter((_, code) => envelopes.kinds.includes(code)));

  if (kinds.has('mail')) await task.step(THREADING);
  const messages = new Messages(envelopes, people.inferred);
  const titleOf = (row: number): string => readTitle(project, documents[row]);
  const textOf = (row: number): string => readBody(project, documents[row]).text;
  const sets = new DisjointSets(documents.length);
  const steps = findThreads(messages, { titleOf, textOf }, sets, {
    changed,
    earlier: earlier && { evidence: earlier.threads, topics: earlier.envelopes.topics },
  });
  let step = steps.next();
  for (; !step.done; step = steps.next()) await task.step(THREADING);
  const { parents, evidence: threads } = step.value;
  const families = await updateFamilies(project, { ...envelopes, changed }, task, earlier?.families);
  families.roots.forEach((root, row) => root !== NO_ROW && sets.join(root, row));
  const groups = sets.roots();

  await task.step({ stage: 'Joining citations' });
  const links = updateLinks(project, earlier?.links);
  const { citations, ...tally } = citationsOf(links, documents.length);
  const state = { envelopes, people, threads, families, links, groups };
  project.write([], () => {
    saveRelations(project, relationsOf(state, citations), earlier && relationsOf(earlier));
    (earlier ? saveSomeIdentities : saveIdentities)(project, identities);
    applyIdentities(project);
    saveOutlineState(project, state, { document: documents.at(-1) ?? 0, party: people.inferred.length - 1 });
  });

  const isMail = envelopes.kinds.map((code) => Number(KINDS[code] === 'mail'));
  const messageCount = isMail.reduce((sum, mail) => sum + mail, 0);
  return {
    ...{ documents, isMail, kinds, dates, participation, groups, parents, citations, tally },
    forms: messages.senders.map((sender, row) =>
      sender < 0 ? row : extendHash(envelopes.topicOpenings[row], sender),
    ),
    ownNames: people.ownNames.split('\n'),
    subjectTags: findCommonTags(envelopes, commonFrom(messageCount), titleOf),
  };
}

function relationsOf(
  { envelopes: { documents }, groups, families, links }: OutlineState,
  citations = citationsOf(links, documents.length).citations,
): Relations {
  return { documents, groups, evidence: resized(families.evidence, documents.length), citations };
}

function identifyPeople(
  project: Project,
  earlier: OutlineState | undefined,
): { envelopes: Envelopes; changed: Uint8Array; identities: Identity[]; people: PeopleEvidence } {
  const { envelopes, changed, named } = updateEnvelopes(project, earlier?.envelopes);
  const added = readParties(project, (earlier?.people.inferred.length ?? 1) - 1);
  const { identities, evidence: people } = updateIdentities(
    envelopes,
    { added, named, earlier: earlier?.people },
    (parties) => (earlier ? readSomeParties(project, parties) : added),
  );
  const before = earlier?.people.inferred;
  if (before?.some((person, party) => person !== people.inferred[party])) {
    const { offsets, parties } = envelopes.participation;
    for (let row = 0; row < changed.length; row++)
      for (let at = offsets[row]; at < offsets[row + 1] && !changed[row]; at++)
        if (before[parties[at]] !== people.inferred[parties[at]]) changed[row] = 1;
  }
  return { envelopes, changed, identities, people };
}
