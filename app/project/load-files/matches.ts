// Leaks as the analyst decides on them: documents that share the very same with withheld ones are one decision.

import { hash } from 'node:crypto';
import type { NamedDocument, WithheldMatch } from '../../protocol/load-files.ts';
import { documentReader } from '../../store/documents/documents.ts';
import type { Project } from '../../store/project.ts';
import type { Leak } from './text-leaks.ts';

const LISTED_REASONS = 5;
const CODE_LENGTH = 10;

const wordsOf = ({ shared }: Leak): number => (shared && 'words' in shared ? shared.words.length : 0);

/** The document itself, then a file, then the longest passage. */
function gravity(leak: Leak): number {
  if (!leak.shared) return Number.MAX_SAFE_INTEGER;
  return 'words' in leak.shared ? wordsOf(leak) : Number.MAX_SAFE_INTEGER - 1;
}

/** The gravest first. */
export function matchesOf(project: Project, leaks: Leak[]): WithheldMatch[] {
  const read = documentReader(project, {});
  const names = new Map<number, NamedDocument>();
  const nameOf = (document: number): NamedDocument => {
    const known = names.get(document);
    if (known) return known;
    const { key, title } = read(document);
    const name = { row: document, id: key, title };
    names.set(document, name);
    return name;
  };
  const keyOf = ({ withheld, shared, how }: Leak): string =>
    JSON.stringify([nameOf(withheld).id, shared ?? how]);

  const sorted = leaks.toSorted((one, other) => gravity(other) - gravity(one));
  const byDocument = [...Map.groupBy(sorted, ({ outgoing }) => outgoing)].map(([document, own]) => {
    const byKey = new Map(own.map((leak) => [keyOf(leak), leak]));
    const code = hash('sha256', [...byKey.keys()].sort().join()).slice(0, CODE_LENGTH);
    return { document, code, reasons: [...byKey.values()] };
  });
  return [...Map.groupBy(byDocument, ({ code }) => code).values()].map((alike) => {
    const [{ code, reasons }] = alike;
    // Several withheld documents may have one passage, which would then crowd out the others.
    const distinct = [
      ...Map.groupBy(reasons, ({ shared, how }) => JSON.stringify(shared ?? how)).values(),
    ].map(([first]) => first);
    return {
      code: reasons.every(({ shared }) => shared) ? code : null,
      documents: alike.map(({ document }) => nameOf(document)),
      reasons: distinct
        .slice(0, LISTED_REASONS)
        .map(({ how, withheld }) => ({ how, withheld: nameOf(withheld) })),
      more: Math.max(0, distinct.length - LISTED_REASONS),
      words: distinct.reduce((sum, leak) => sum + wordsOf(leak), 0),
    };
  });
}
