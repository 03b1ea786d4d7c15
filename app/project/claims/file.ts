import { extname, resolve } from 'node:path';
import { chartAsDocx } from '../../export/claims/docx.ts';
import { layOutChart } from '../../export/claims/layout.ts';
import { chartAsWorkbook } from '../../export/claims/workbook.ts';
import { Gate } from '../../export/gate.ts';
import { checkWritable, writeWhole } from '../../export/output.ts';
import { CHART_FORMATS, type ClaimChart } from '../../protocol/claims.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { UNFINISHED_NOTICE } from '../../protocol/ledger.ts';
import type { DraftSource } from '../../protocol/suggestion.ts';
import { chartAsJson } from '../../requests/claims/json.ts';
import { hasUnfinishedImport } from '../../store/importing/unfinished.ts';
import type { Project } from '../../store/project.ts';
import { SEARCH_AID } from '../../wording/claims.ts';
import { isSameFile, refuseOwnFile } from '../exporting/own-files.ts';
import { SuggestionIndex } from '../suggestion/suggestion-index.ts';

/** Refuses a file that could not be written before the work begins, and returns what writes it. */
export async function chartWriter(
  project: Project,
  given: string,
  { textFile, queries }: DraftSource,
): Promise<(chart: ClaimChart) => Promise<void>> {
  const out = resolve(given);
  const format = CHART_FORMATS.find((extension) => `.${extension}` === extname(out).toLowerCase());
  if (!format) throw new SkeinError('usage', `Name a file that ends in .${CHART_FORMATS.join(' or .')}.`);
  if ([textFile, queries].some((path) => path && isSameFile(path, out)))
    throw new SkeinError('input', `${given} holds the draft; write the chart to another file.`);
  checkWritable(out);
  await refuseOwnFile(project, out);
  return async (made) => {
    const documents = new Set(SuggestionIndex.of(project).corpus.documents);
    const scope = { whole: false, documents, clusters: new Set<number>(), people: () => new Set<number>() };
    const [chart] = new Gate({ scope, quotes: true, notes: false }).records(
      [made],
      ({ columns, elements }) => [...columns, ...elements.flatMap(({ matches }) => matches)],
    );
    const notice = hasUnfinishedImport(project) ? `${SEARCH_AID} ${UNFINISHED_NOTICE}` : SEARCH_AID;
    const content =
      format === 'json'
        ? `${JSON.stringify({ ...chartAsJson(chart), notice })}\n`
        : await { xlsx: chartAsWorkbook, docx: chartAsDocx }[format](layOutChart(chart, notice));
    await writeWhole(out, [content]);
  };
}
