import { loadSpelling } from '../../export/dictionary.ts';
import { Gate, type Scope } from '../../export/gate.ts';
import { Pseudonyms } from '../../export/pseudonyms.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { exportKind, type ExportName, type ReportRequest } from '../../protocol/exporting.ts';
import { bringsInSetAside, conditionsOf } from '../../requests/filter.ts';
import type { Filter } from '../../protocol/filter.ts';
import { withinAnalysis } from '../../store/analyses/resolve.ts';
import { lineOf, readParents } from '../../store/owners/parents.ts';
import { listSpellings, type Person, readPeople } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { peopleOf } from '../people/handlers.ts';
import { findDocuments, findLeftAside } from '../search/selection.ts';
import { clusterSizes, eachDocument, type Exporting, pinRun } from './scope.ts';

/** Enough text to tell an ordinary word from a name. */
const SAMPLE = { documents: 3000, characters: 10_000 };

/** A parent need not stand on any document. */
function withParents(project: Project, people: Person[]): Person[] {
  const [parents, everyone] = [readParents(project), readPeople(project)];
  const ids = new Set(people.flatMap(({ id }) => lineOf(parents, id)));
  return [...ids].flatMap((id) => everyone.get(id) ?? []);
}

function scopeOf(project: Project, filter: Filter, whole: boolean): Scope {
  let people: Set<number> | undefined;
  return {
    whole,
    documents: new Set(findDocuments(project, filter)),
    clusters: new Set(clusterSizes(project, filter).keys()),
    people: () => (people ??= new Set(withParents(project, peopleOf(project, filter)).map(({ id }) => id))),
  };
}

function* sampleTexts(project: Project, filters: Filter[]): Iterable<string> {
  const sampled = filters.flatMap((filter) => {
    const all = findDocuments(project, filter);
    return [...all.filter((_, at) => at % Math.ceil(all.length / SAMPLE.documents) === 0)];
  });
  for (const { text } of eachDocument(project, {}, Int32Array.from(new Set(sampled))))
    yield text.slice(0, SAMPLE.characters);
}

/** Settles which documents an export is of, and builds the gate that all of it passes. */
export async function openExport(
  caller: Project,
  request: ReportRequest & { what?: ExportName },
): Promise<Exporting> {
  const project = withinAnalysis(
    bringsInSetAside(request.filter) ? caller.seeingSetAside() : caller,
    request.filter,
  );
  const { analysis } = project;
  // A text can name someone who is only on documents outside the analysis, or set aside.
  const whole = { analysis: WHOLE_PROJECT, withSetAside: true };
  const pinned = pinRun(project, request.filter);
  const { run, model, clusters } = pinned;
  const conditions = conditionsOf(pinned);
  const { what = 'report' } = request;
  const { unit = exportKind(what).foldedByDefault ? 'family' : 'publication' } = pinned;
  // As plain documents, the analyst's conditions cannot clash with those that a part of the export adds.
  const filter = conditions.some((name) => name !== 'clusters')
    ? { analysis, run, model, unit, documents: findDocuments(project, pinned) }
    : { analysis, run, model, unit, clusters };
  const setAside = findLeftAside(project, pinned);
  const isWhole = conditions.length === 0 && analysis === WHOLE_PROJECT;
  const gate = new Gate({
    wholeAnalysis: conditions.length === 0,
    scope: isWhole && setAside.length === 0 ? undefined : scopeOf(project, filter, isWhole),
    quotes: !request.omitText,
    notes: request.notes,
    pseudonyms: request.pseudonyms
      ? new Pseudonyms({
          spelling: await loadSpelling(),
          people: withParents(project, peopleOf(project, whole)),
          spellings: listSpellings(project),
          texts: sampleTexts(project, [filter, whole]),
          reveal: request.reveal ?? [],
        })
      : undefined,
  });
  return { project, filter, gate, setAside };
}
