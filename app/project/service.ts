import { analysisScope, WHOLE_PROJECT } from '../protocol/analyses.ts';
import { SkeinError } from '../protocol/errors.ts';
import type { JobName, Jobs } from '../protocol/jobs.ts';
import type { Params, Parsed, Result } from '../protocol/method.ts';
import { type ProjectMethod, type ProjectMethods, projectMethods } from '../protocol/methods.ts';
import { type Area, AREAS } from '../protocol/overview.ts';
import { validate } from '../protocol/parameters.ts';
import { explainStoreError } from '../store/failures.ts';
import { deleteFile } from '../store/file.ts';
import { countDocuments, isHalfPrepared } from '../store/documents/overview.ts';
import { Project } from '../store/project.ts';
import { updateIndex } from '../store/search/indexing.ts';
import { listUnfinishedImports } from '../store/importing/unfinished.ts';
import { analysisHandlers } from './analyses/handlers.ts';
import { filePageHandlers } from './attachments/pages.ts';
import { attachmentViewHandlers } from './attachments/views.ts';
import type { Handlers } from './context.ts';
import { editHandlers } from './history/handlers.ts';
import { changingCorpus } from './hold-corpus.ts';
import { evaluationHandlers } from './evaluation/handlers.ts';
import { exportHandlers } from './exporting/choices.ts';
import { findingHandlers } from './findings/handlers.ts';
import { landscapeHandlers } from './landscape/handlers.ts';
import { mapHandlers } from './map/handlers.ts';
import { predictionHandlers } from './prediction/handlers.ts';
import { documentHandlers } from './documents/handlers.ts';
import { ledgerHandlers } from './importing/handlers.ts';
import { overviewHandlers } from './documents/overview.ts';
import { ocrHandlers } from './ocr/handlers.ts';
import { mergeHandlers } from './merges/handlers.ts';
import { ownerHandlers } from './owners/handlers.ts';
import { overlapHandlers } from './overlap/handlers.ts';
import { peopleHandlers } from './people/handlers.ts';
import { reviewHandlers } from './review/handlers.ts';
import { annotationHandlers } from './clusters/annotations.ts';
import { runHandlers } from './clusters/runs.ts';
import { type Launcher, runJob } from './run-job.ts';
import { bulkHandlers } from './bulk/handlers.ts';
import { tieHandlers } from './ties/handlers.ts';
import { topicHandlers } from './topics/handlers.ts';
import { claimHandlers } from './claims/handlers.ts';
import { suggestionHandlers } from './suggestion/handlers.ts';
import { tagHandlers } from './tags/handlers.ts';
import { workHandlers } from './work/handlers.ts';
import { createTask, type Observer } from './task.ts';
import { searchHandlers } from './searches/handlers.ts';
import { setAsideHandlers } from './set-aside/handlers.ts';

const HANDLERS: Handlers<ProjectMethods> = {
  ...overviewHandlers,
  ...analysisHandlers,
  ...ledgerHandlers,
  ...documentHandlers,
  ...filePageHandlers,
  ...attachmentViewHandlers,
  ...ocrHandlers,
  ...overlapHandlers,
  ...setAsideHandlers,
  ...searchHandlers,
  ...peopleHandlers,
  ...mergeHandlers,
  ...ownerHandlers,
  ...tieHandlers,
  ...runHandlers,
  ...annotationHandlers,
  ...topicHandlers,
  ...landscapeHandlers,
  ...bulkHandlers,
  ...suggestionHandlers,
  ...claimHandlers,
  ...predictionHandlers,
  ...evaluationHandlers,
  ...exportHandlers,
  ...mapHandlers,
  ...editHandlers,
  ...reviewHandlers,
  ...findingHandlers,
  ...tagHandlers,
  ...workHandlers,
};

/** What shows an import as it goes, labelling and kept scores. Every other call needs a prepared corpus. */
const ANSWERED_UNPREPARED =
  /^(?:(?:ledger|evaluations|ocr)\..*|analyses\.list|suggestions\.revision|project\.overview|history\.get|edit\.(?:label|typeNote))$/;

export class HalfPreparedError extends SkeinError {
  constructor() {
    super('project', 'An import or removal has not finished with this project; try again when it has.');
  }
}

/** An open project, for the window and the command line alike. */
export class ProjectService {
  /** That of every call and job that names none. */
  analysis = WHOLE_PROJECT;
  readonly #project: Project;
  #seen: ReturnType<Project['revisions']>;
  #holdsCorpus = false;
  /** Every call and job then sees the documents that are set aside too. */
  withSetAside = false;

  /** With no path, the project is held in memory and leaves no trace. */
  constructor(path: string | undefined, options: { create?: boolean; reviewer?: string } = {}) {
    this.#project = new Project(path, options);
    // A migration may have left the index to be built.
    updateIndex(this.#project);
    this.#seen = this.#project.revisions();
  }

  async call<Name extends ProjectMethod>(
    name: Name,
    params: Params<ProjectMethods[Name]>,
  ): Promise<Result<ProjectMethods[Name]>> {
    if (!Object.hasOwn(HANDLERS, name)) throw new SkeinError('usage', `There is no method ${name}.`);
    const request = validate(projectMethods[name].params, params) as Parsed<ProjectMethods[Name]>;
    const project = this.#scoped(params);
    return this.#explained(() =>
      ANSWERED_UNPREPARED.test(name)
        ? HANDLERS[name](project, request)
        : this.#fromOneCorpus(() => HANDLERS[name](project, request)),
    );
  }

  get halfPrepared(): boolean {
    return isHalfPrepared(this.#project);
  }

  /** The files and folders that stopped imports have yet to read whole. */
  get unreadInputs(): string[] {
    return [...new Set(listUnfinishedImports(this.#project).flatMap(({ unread }) => unread))];
  }

  /** Runs a job to its end in this process. */
  run<Name extends JobName>(
    name: Name,
    params: Params<Jobs[Name]>,
    launcher: Launcher,
  ): Promise<Result<Jobs[Name]>> {
    return this.#explained(() =>
      runJob(this.#scoped(params), name, params, launcher, { held: this.#holdsCorpus }),
    );
  }

  /** Keeps nothing of `work` unless all of it succeeds. */
  atomically<Value>(work: () => Promise<Value>, observer?: Observer): Promise<Value> {
    return this.#explained(() =>
      changingCorpus(this.#project, createTask(observer), async () => {
        this.#holdsCorpus = true;
        try {
          return await this.#project.atomically(work);
        } finally {
          this.#holdsCorpus = false;
        }
      }),
    );
  }

  /** What this or any other process has changed since the last time of asking. Cheap enough to poll. */
  changes(): Area[] {
    const before = this.#seen;
    this.#seen = this.#project.revisions();
    return AREAS.filter((area) => this.#seen[area] !== before[area]);
  }

  close(): void {
    this.#project.close();
  }

  /** Closes the project, and deletes its file if it holds nothing. Returns whether it did. */
  abandon(): boolean {
    const empty = countDocuments(this.#project) === 0;
    this.close();
    if (empty) deleteFile(this.#project.path);
    return empty;
  }

  #scoped(params: unknown): Project {
    return this.#project
      .within(validate(analysisScope, params).analysis ?? this.analysis)
      .seeingSetAside(this.withSetAside);
  }

  /** A quick call takes no lock, so it is asked again if another process changed the corpus meanwhile. */
  async #fromOneCorpus<Value>(ask: () => Value | Promise<Value>): Promise<Value> {
    const project = this.#project;
    const { corpus } = project.revisions();
    if (this.halfPrepared) throw new HalfPreparedError();
    const written = project.rowsWritten();
    const answer = (async () => ask())();
    const stands = project.rowsWritten() !== written || project.revisions().corpus === corpus;
    if (stands) return answer;
    await answer.catch(() => undefined);
    return this.#fromOneCorpus(ask);
  }

  async #explained<Value>(work: () => Value | Promise<Value>): Promise<Value> {
    try {
      return await work();
    } catch (error) {
      throw explainStoreError(error, this.#project.path);
    }
  }
}
