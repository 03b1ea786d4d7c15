import { once } from 'node:events';
import type { Command } from 'commander';
import { chartOptions } from '../../protocol/claims.ts';
import { UNFINISHED_NOTICE } from '../../protocol/ledger.ts';
import { describeMarks, describeReasons } from '../../wording/suggestion.ts';
import { type Ranking, suggestRequest } from '../../protocol/suggestion.ts';
import { formatCount, formatDay } from '../../wording/format.ts';
import { analysisFlags, withAnalysis } from '../analyses.ts';
import { launch } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { printable } from '../output.ts';
import type { Unit } from '../../protocol/families.ts';
import { describeFolded } from '../../wording/families.ts';
import { printChart, wantsChart } from './claims/chart.ts';

function toObjects({ query, leading, further, marks }: Ranking): object[] {
  const ids = (references: { id: string }[]): string[] => references.map(({ id }) => id);
  return [
    ...leading.map(({ id, score, title, date, similarity, reasons, folded, inferred }) => ({
      query,
      id,
      score,
      title,
      date: formatDay(date),
      similarity,
      why: describeReasons(reasons),
      reasons: { ...reasons, citedBy: ids(reasons.citedBy), cites: ids(reasons.cites) },
      ...(ids(marks.relevant).includes(id) && { relevant: true }),
      ...(folded.length > 0 && { folded: ids(folded), inferred }),
    })),
    ...further.ids.map((id, at) => ({ query, id, score: further.scores[at] })),
  ];
}

/** Piece by piece, since the whole may be longer than a string can be. */
function* toJson(rankings: Ranking[], unfinished?: boolean): Iterable<string> {
  yield '[';
  for (const [at, ranking] of rankings.filter(({ leading }) => leading.length > 0).entries())
    yield (
      (at > 0 ? ',' : '') +
      JSON.stringify(toObjects(ranking).map((row) => ({ ...row, unfinished }))).slice(1, -1)
    );
  yield ']\n';
}

function describeRanking({ query, leading, further, family, marks }: Ranking, unit?: Unit): string {
  const heading = (rank: number, score: number, ...rest: string[]): string =>
    [`${String(rank).padStart(3)}.`, score.toPrecision(3), ...rest].filter(Boolean).join('  ');
  const lines = [
    `${leading.length > 0 ? 'Suggestions' : 'No suggestions'} for ${query}${unit ? `, one for each ${unit}` : ''}`,
    ...(family.length > 0 ? [`Left out as its own family: ${family.map(({ id }) => id).join(', ')}`] : []),
    ...describeMarks(marks),
    ...leading.map(
      ({ id, score, title, date, reasons, folded, inferred }, at) =>
        `${heading(at + 1, score, id, formatDay(date), title.replaceAll('\n', ' '))}\n      ${describeReasons(reasons)}${
          folded.length > 0
            ? `\n      ${describeFolded(
                folded.map((other) => other.id),
                inferred,
              )}`
            : ''
        }`,
    ),
    ...further.ids.map((id, at) => heading(leading.length + at + 1, further.scores[at], id)),
  ];
  return printable(`${lines.join('\n')}\n\n`);
}

export function addSuggest(program: Command): void {
  const command = program
    .command('suggest')
    .description('Rank the documents that a new text is likely to cite.')
    .argument('<project>');
  addFlags(command, analysisFlags);
  addFlags(command, suggestRequest).option(
    '--chart',
    'Chart a draft claim, element by element. --out then takes XLSX, DOCX or JSON.',
  );
  addFlags(command, chartOptions)
    .option('--keep', 'Afterwards, add the new texts to the project. Otherwise nothing of them is stored.')
    .action(async (path: string, flags: Flags) => {
      if (wantsChart(flags)) return printChart(path, flags);
      const request = readRequest(suggestRequest, flags);
      const { rankings, unfinished, unit } = await withAnalysis(path, flags, async (project) => {
        const suggested = await launch(project, 'suggest', request);
        if (flags.keep) {
          const { kept } = await launch(project, 'keepDrafts', request);
          process.stderr.write(`Added ${formatCount(kept, 'document')} to the project.\n`);
        }
        return suggested;
      });
      for (const piece of flags.json
        ? toJson(rankings, unfinished)
        : rankings.values().map((ranking) => describeRanking(ranking, unit)))
        if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
      if (unfinished && !flags.json) process.stdout.write(`${UNFINISHED_NOTICE}\n`);
    });
}
