import { absolutePath } from '../../paths/spelling.ts';
import type { DocumentRecord, Entry } from '../../protocol/records.ts';
import type { Draft, suggestionJobs } from '../../protocol/suggestion.ts';
import { documentWithKey } from '../../store/documents/documents.ts';
import { summariseContents } from '../../store/documents/overview.ts';
import { keepCorpusOfRuns } from '../../store/preparation/earlier-corpora.ts';
import type { Project } from '../../store/project.ts';
import type { Job } from '../context.ts';
import { Recorder } from '../importing/recorder.ts';
import { prepareCorpus } from '../preparation/prepare.ts';
import { digestOfDraft, fingerprintOfDraft, readDrafts } from './drafts.ts';
import { drive } from '../../analysis/steps.ts';
import { placeNewDocuments } from '../placing/update.ts';

/** What the ledger names as the source of a text that came from no file. */
const PASTED = 'Pasted drafts';
const TITLE_CHARACTERS = 120;

/** It never takes the place of a document: where its id is taken, it gets a longer one. */
function recordOf(project: Project, draft: Draft): DocumentRecord {
  const { id, title, text, claims, family } = draft;
  const key = documentWithKey(project, id) === undefined ? id : `${id}-${digestOfDraft(draft).slice(0, 8)}`;
  const isPatent = claims || family || summariseContents(project).kind === 'patent';
  const patent = isPatent ? { claims, classes: [], family: family || undefined } : undefined;
  return {
    kind: patent ? 'patent' : 'text',
    id: key,
    fingerprints: [fingerprintOfDraft(draft)],
    title: title || text.trim().split('\n', 1)[0].slice(0, TITLE_CHARACTERS),
    text,
    date: null,
    parties: [],
    cites: [],
    patent,
    fields: {},
  };
}

export const keepDrafts: Job<typeof suggestionJobs, 'keepDrafts'> = async ({ project, task }, request) => {
  const drafts = await readDrafts(request);
  const file = request.textFile ?? request.queries;
  const source = file === undefined ? PASTED : absolutePath(file);
  const recorder = new Recorder(project, [source]);
  project.write(['corpus'], () => {
    keepCorpusOfRuns(project);
    for (const draft of drafts) {
      const document = recordOf(project, draft);
      const entry: Entry = { type: 'document', origin: { source, position: document.id }, document };
      recorder.record([entry]);
    }
  });
  await prepareCorpus(project, task);
  await drive(placeNewDocuments(project), task);
  return { kept: recorder.tally.kept };
};
