import type { Cleared } from '../../export/gate.ts';
import type { Landscape, LandscapeRequest } from '../../protocol/landscape.ts';
import { drawUpLandscape } from '../landscape/landscape.ts';
import type { Exporting } from './scope.ts';
import { exportedTopics } from './topics.ts';

export function exportedLandscape(exporting: Exporting, request: LandscapeRequest): Landscape<Cleared> {
  const { project, filter, gate } = exporting;
  let topics: Map<number, Cleared> | undefined;
  return drawUpLandscape(project, filter, request, {
    owner: (owner) => gate.owner(owner),
    topic: (id) =>
      (topics ??= new Map(exportedTopics(exporting).map((topic) => [topic.id, topic.name]))).get(id) ??
      gate.own(`Topic ${id}`),
    // A table can hold any text where a code belongs.
    code: (code) => (/^(?:[A-Z]{2}|[A-HY]\d\d[A-Z])$/.test(code) ? gate.own(code) : gate.label(code)),
    document: ({ id, key, title }) => ({
      id: gate.id(id, key),
      title: gate.quote(id, title) ?? gate.own(''),
    }),
  });
}
