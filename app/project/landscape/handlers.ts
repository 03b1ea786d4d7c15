import { type Branch, growTree, reachFrom } from '../../analysis/landscape/citation-tree.ts';
import { documentsOf, type Patent, select } from '../../analysis/landscape/patents.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Filter } from '../../protocol/filter.ts';
import type {
  CitationDirection,
  CitationNode,
  CitationTree,
  landscapeMethods,
} from '../../protocol/landscape.ts';
import { documentReader } from '../../store/documents/documents.ts';
import { readPublications } from '../../store/landscape/publications.ts';
import type { Project } from '../../store/project.ts';
import { formatDay } from '../../wording/format.ts';
import type { Handlers } from '../context.ts';
import { listTopics } from '../topics/handlers.ts';
import { drawUpLandscape } from './landscape.ts';
import { allPatents, choosePatents, landscapeUnit } from './patents.ts';

/** One that is set aside can still be read, and then has its tree. */
function findRoot(project: Project, document: number, filter: Filter): Patent {
  const find = (among: Filter): Patent | undefined =>
    allPatents(project, among).find(({ publications }) =>
      publications.some((one) => one.document === document),
    );
  const root = find(filter) ?? find({ ...filter, withSetAside: true });
  if (!root) throw new SkeinError('input', 'Only a patent has a citation tree.');
  return root;
}

function citationTree(project: Project, document: number, filter: Filter, depth: number): CitationTree {
  const root = findRoot(project, document, filter);
  const read = documentReader(project, {});
  const half = (direction: CitationDirection): CitationTree[CitationDirection] => {
    const toNode = ({ patent, children }: Branch): CitationNode => {
      const { id, key, title, date } = read(
        patent.publications.reduce((first, next) =>
          (next.published ?? Infinity) < (first.published ?? Infinity) ? next : first,
        ).document,
      );
      return {
        document: id,
        id: key,
        title,
        date: formatDay(date) || null,
        count: patent[direction].length,
        children: children.map(toNode),
      };
    };
    return {
      nodes: growTree(root, direction, depth).map(toNode),
      generations: reachFrom(root, direction).length,
    };
  };
  return { unit: landscapeUnit(project, filter), cites: half('cites'), citedBy: half('citedBy') };
}

export const landscapeHandlers: Handlers<typeof landscapeMethods> = {
  'landscape.get': (project, { filter, ...request }) => {
    if (readPublications(project).size === 0)
      throw new SkeinError('input', 'The project has no patents, so it has no landscape.');
    const topics = new Map(listTopics(project, filter).map(({ id, name }) => [id, name]));
    return drawUpLandscape(project, filter, request, {
      owner: ({ name }) => name,
      topic: (id) => topics.get(id) ?? '',
      code: (code) => code,
      document: ({ key, title }) => ({ id: key, title }),
    });
  },
  'landscape.documents': (project, { filter, slice, ...options }) =>
    documentsOf(select(choosePatents(project, filter, options).patents, slice)),
  'citations.tree': (project, { document, filter, depth }) => citationTree(project, document, filter, depth),
  'citations.reach': (project, { document, filter, direction }) =>
    documentsOf(reachFrom(findRoot(project, document, filter), direction)),
};
