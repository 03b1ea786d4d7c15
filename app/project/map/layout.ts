import { layOut, type Texts } from '../../analysis/layout/layout.ts';
import { placePeople } from '../../analysis/layout/people.ts';
import type { TopicPlaces } from '../../analysis/layout/topics.ts';
import { drive } from '../../analysis/steps.ts';
import { filterEntries, fromEntries, selectRows, type SparseMatrix } from '../../numeric/sparse.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import type { mapJobs } from '../../protocol/map.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import { requireRun, withinAnalysis } from '../../store/analyses/resolve.ts';
import {
  hasScene,
  loadDrawnScene,
  mapState,
  peopleStamp,
  savePlacedPeople,
  saveScene,
} from '../../store/map/map.ts';
import { readParticipation } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { loadRunArrays, readRun } from '../../store/clusters/runs.ts';
import { nodeByDocument, readTopics } from '../../store/topics/topics.ts';
import type { Job, JobContext } from '../context.ts';
import { loadCorpus } from '../preparation/load.ts';
import { loadScene } from './scene.ts';

type Context = Pick<JobContext, 'project' | 'task'>;

export const layout: Job<typeof mapJobs, 'layout'> = (context, { run }) => ensureLayout(context, run);

/** Costs nothing where the run's map is already there. */
export async function ensureLayout(context: Context, run: number): Promise<void> {
  await ensureScene(context, run);
  if (mapState(context.project, run) === 'ready') return;
  await context.task.step({ stage: 'Placing people on the map' });
  layOutPeople(context.project, run);
}

async function ensureScene({ project, task }: Context, id: number): Promise<void> {
  if (hasScene(project, id)) return;
  const { run, clusters } = readRun(project, requireRun(project, { run: id }));
  const parent = run.steering?.parent;
  // The parent is drawn even if nobody looked at it, so that a map does not depend on what was viewed.
  if (parent !== undefined) await ensureScene({ project, task }, parent);

  const { documents, assigned, H, W } = loadRunArrays(project, id, ['documents', 'assigned', 'H', 'W']);
  const k = clusters.length;
  const steps = layOut({
    ids: documents,
    assigned,
    H: { rows: documents.length, columns: k, values: H },
    W: { rows: W.length / k, columns: k, values: W },
    divisions: topicPlaces(project, id, documents) ?? readTexts(project, id, documents),
    seed: run.request.seed,
    earlier: parent === undefined ? undefined : loadDrawnScene(project, parent).documents,
  });
  const { profiles, ...scene } = await drive(steps, task);
  saveScene(project, { run: id, ...scene }, profiles);
}

function readTexts(project: Project, run: number, documents: Int32Array): Texts {
  const own = withinAnalysis(project, { run });
  const members = own.analysis === WHOLE_PROJECT ? undefined : documents;
  const { counts, words, documents: present } = loadCorpus(own.seeingSetAside(), { members });
  const isWhole = documents.length === present.length;
  return { words, counts: isWhole ? counts : selectRows(counts, documents.map(rowFinder(present))) };
}

function topicPlaces(project: Project, run: number, documents: Int32Array): TopicPlaces | undefined {
  const topics = readTopics(project, run);
  if (topics.length === 0) return undefined;
  const finest = nodeByDocument(project, run);
  return {
    nodes: new Map(topics.map((topic) => [topic.id, topic])),
    finest: documents.map((document) => finest.at(document) ?? 0),
  };
}

function layOutPeople(project: Project, run: number): void {
  const stamp = peopleStamp(project, run);
  const scene = loadScene(project, run);
  const { documents, people } = readParticipation(project);
  const rows = documents.map(rowFinder(scene.documents.ids));
  const present = people.filter((_, at) => rows[at] >= 0);
  const ids = Int32Array.from(new Set(present)).sort();
  const incidence = fromEntries(
    ids.length,
    scene.documents.ids.length,
    present.map(rowFinder(ids)),
    rows.filter((row) => row >= 0),
  );
  const { x, y } = placePeople(scene, withoutNew(incidence, scene.documents.newRows));
  const { offsets, indices } = incidence;
  savePlacedPeople(project, run, { ids, x, y, offsets, indices }, stamp);
}

/** New documents move nobody who has an older one. */
function withoutNew(incidence: SparseMatrix, newRows?: Int32Array): SparseMatrix {
  if (!newRows) return incidence;
  const isNew = new Set(newRows);
  const { offsets } = filterEntries(incidence, (_value, _person, row) => !isNew.has(row));
  return filterEntries(
    incidence,
    (_, person, row) => !isNew.has(row) || offsets[person + 1] === offsets[person],
  );
}
