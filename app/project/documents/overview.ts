import { parse } from 'node:path';
import type { Overview, overviewMethods } from '../../protocol/overview.ts';
import { readStopWords } from '../../store/history/edits.ts';
import {
  countDocuments,
  countLinks,
  isHalfPrepared,
  latestModelId,
  summariseContents,
} from '../../store/documents/overview.ts';
import type { Project } from '../../store/project.ts';
import { shownRun } from '../../store/clusters/runs.ts';
import { listUnfinishedImports } from '../../store/importing/unfinished.ts';
import type { Handlers } from '../context.ts';
import { countSetAside } from '../../store/set-aside/rules.ts';

export function overviewOf(project: Project): Overview {
  return {
    path: project.path,
    name: parse(project.path).name,
    documents: countDocuments(project),
    setAside: countSetAside(project),
    prepared: !isHalfPrepared(project),
    unfinishedImports: listUnfinishedImports(project).map(({ request }) => request),
    ...summariseContents(project),
    ...countLinks(project),
    run: shownRun(project) ?? null,
    model: latestModelId(project),
    stopWords: readStopWords(project),
  };
}

export const overviewHandlers: Handlers<typeof overviewMethods> = { 'project.overview': overviewOf };
