import { parse } from 'node:path';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import type { Overview, overviewMethods } from '../../protocol/overview.ts';
import { readAnalyses } from '../../store/analyses/analyses.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { readStopWords } from '../../store/history/edits.ts';
import {
  countDocuments,
  countLinks,
  isHalfPrepared,
  summariseContents,
} from '../../store/documents/overview.ts';
import type { Project } from '../../store/project.ts';
import { listUnfinishedImports } from '../../store/importing/unfinished.ts';
import type { Handlers } from '../context.ts';
import { countSetAside } from '../../store/set-aside/rules.ts';
import { readTimeZone } from '../../store/time-zone/time-zone.ts';
import { isTagModel } from '../../store/prediction/models.ts';
import { countFindings } from '../../store/findings/findings.ts';
import { hasFamilies } from '../../store/families/families.ts';

export function overviewOf(project: Project): Overview {
  const exists = readAnalyses(project).some(({ id }) => id === project.analysis);
  const {
    analysis,
    run = null,
    model = null,
  } = resolveAnalysis(project, exists ? {} : { analysis: WHOLE_PROJECT });
  return {
    path: project.path,
    name: parse(project.path).name,
    documents: countDocuments(project),
    setAside: countSetAside(project),
    hasFamilies: hasFamilies(project),
    prepared: !isHalfPrepared(project),
    unfinishedImports: listUnfinishedImports(project).map(({ request }) => request),
    ...summariseContents(project),
    ...countLinks(project),
    findings: countFindings(project),
    timeZone: readTimeZone(project),
    analysis,
    run,
    model,
    isTagModel: isTagModel(project, model),
    stopWords: readStopWords(project),
  };
}

export const overviewHandlers: Handlers<typeof overviewMethods> = { 'project.overview': overviewOf };
