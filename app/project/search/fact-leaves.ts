// Typed conditions on a patent's facts and a table's columns. What the project cannot answer is refused.

import { SkeinError } from '../../protocol/errors.ts';
import type { Filter } from '../../protocol/filter.ts';
import { CODE_FACTS, type Fact, isOneOf } from '../../protocol/patent-facts.ts';
import { adviceFor, leafOf, readColumnValue } from '../../query/fact-fields.ts';
import { findValue } from '../../query/known-values.ts';
import { documentsByValue, listColumns } from '../../store/documents/columns.ts';
import { hasFact } from '../../store/patents/fact-sql.ts';
import type { Project } from '../../store/project.ts';
import { FACT_NAMES } from '../../wording/patent-facts.ts';

function requireFact(project: Project, fact: Fact): void {
  if (!hasFact(project, fact))
    throw new SkeinError('input', `None of the project’s sources gives a ${FACT_NAMES[fact].noun}.`);
}

/** `known` lists the values of a code. */
export function factLeaf(project: Project, fact: Fact, text: string, known: () => string[]): Filter {
  requireFact(project, fact);
  const leaf = leafOf(
    fact,
    isOneOf(CODE_FACTS, fact) ? findValue(text, known(), FACT_NAMES[fact].noun) : text,
  );
  if (!leaf) throw new SkeinError('usage', `“${text}” is not a range. ${adviceFor(fact)}.`);
  return leaf;
}

export function findColumn(project: Project, name: string): string {
  return findValue(name, listColumns(project), 'column');
}

export function columnLeaf(project: Project, text: string): Filter {
  const typed = readColumnValue(text);
  if (!typed)
    throw new SkeinError('usage', `“${text}” needs a column and a value, as in “Type=Granted Patent”.`);
  const name = findColumn(project, typed.name);
  const values = [...documentsByValue(project, name).keys()];
  return { column: { name, value: findValue(typed.value, values, 'value', `The column “${name}”`) } };
}
