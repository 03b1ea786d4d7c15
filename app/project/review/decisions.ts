import { SkeinError } from '../../protocol/errors.ts';
import type { DecisionRequest } from '../../protocol/tag-queue.ts';
import { hasDocument } from '../../store/documents/documents.ts';
import { type Change, recordEdit } from '../../store/history/edits.ts';
import { stampColumns } from '../../store/history/stamp.ts';
import type { Project } from '../../store/project.ts';
import { readDecisions } from '../../store/review/decisions.ts';
import { formatCount } from '../../wording/format.ts';
import { planTagging, spellTags } from '../tags/tags.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { recordDraws } from './recall.ts';

function describeDecision(count: number, yes: string[], no: string[]): string {
  const answers = [...yes.map((tag) => `“${tag}”`), ...no.map((tag) => `not “${tag}”`)];
  return `Decide ${count === 1 ? 'a document' : formatCount(count, 'document')}: ${answers.join(', ')}`;
}

/** As one step of the history. What changes nothing leaves none. */
export function decide(project: Project, request: DecisionRequest): { yes: string[]; no: string[] } {
  return project.write([], () => {
    const documents = [...new Set(request.documents)].filter((document) => hasDocument(project, document));
    const [yes, no] = [spellTags(project, request.yes), spellTags(project, request.no)];
    const tags = spellTags(project, [...yes, ...no]);
    if (tags.length === 0) throw new SkeinError('usage', 'A decision needs a tag to say yes or no to.');
    if (tags.length < yes.length + no.length)
      throw new SkeinError('usage', 'A tag cannot get both a yes and a no.');

    const made = stampColumns(project);
    const rejections = (tag: string): Change[] => {
      const answers = new Map(
        readDecisions(project, tag).map((decision) => [decision.document, decision.yes]),
      );
      return documents.flatMap((document): Change[] => {
        const key = [document, tag];
        if (yes.includes(tag))
          return answers.get(document) === 0 ? [{ table: 'rejections', key, row: null }] : [];
        if (answers.get(document) === 0) return [];
        return [
          { table: 'tags', key, row: null },
          { table: 'rejections', key, row: made },
        ];
      });
    };
    const filter = { analysis: WHOLE_PROJECT, documents, withSetAside: true };
    const changes = [
      ...(request.sample ? recordDraws(project, { ...request, documents, yes, no }) : []),
      ...planTagging(project, { filter, add: yes, remove: [], threads: false }).changes,
      ...tags.flatMap(rejections),
    ];
    if (changes.length > 0) recordEdit(project, describeDecision(documents.length, yes, no), changes);
    return { yes, no };
  });
}
