import { type ClaimChart, chartOptions, chartRequest } from '../../../protocol/claims.ts';
import { SkeinError } from '../../../protocol/errors.ts';
import { suggestRequest } from '../../../protocol/suggestion.ts';
import { combinationsOf } from '../../../requests/claims/coverage.ts';
import { chartAsJson } from '../../../requests/claims/json.ts';
import {
  describeCombination,
  describeMatch,
  describeSearch,
  NOT_SEARCHED,
  NOTHING_CLOSE,
  SEARCH_AID,
} from '../../../wording/claims.ts';
import { formatCount } from '../../../wording/format.ts';
import { withAnalysis } from '../../analyses.ts';
import { launch } from '../../open-project.ts';
import { type Flags, readRequest } from '../../options.ts';
import { print } from '../../output.ts';
import { flagOf } from '../../problems.ts';

const SHOWN_MATCHES = 3;
const LIST_ONLY = Object.keys(suggestRequest.shape).filter((name) => !(name in chartRequest.shape));

function describeChart(chart: ClaimChart): string {
  const elements = chart.elements.map(({ text, matches, searched }, at) => {
    const lines = matches
      .slice(0, SHOWN_MATCHES)
      .map((match) => `${match.id} (${describeMatch(match)})\n      ${match.passage.replace(/\s+/g, ' ')}`);
    const none = searched ? NOTHING_CLOSE : NOT_SEARCHED;
    return [`${at + 1}. ${text}`, ...(lines.length > 0 ? lines : [none])].join('\n   ');
  });
  const combinations = combinationsOf(chart).map(describeCombination).join('\n');
  const heading = `Claim chart for claim ${chart.claim}${chart.claims.length > 1 ? '; --claim chooses another' : ''}`;
  return [heading, ...elements, combinations, `${describeSearch(chart)}\n${SEARCH_AID}`]
    .filter(Boolean)
    .join('\n\n');
}

/** Whether `suggest` is to make a chart. A flag that would have no effect is refused. */
export function wantsChart(flags: Flags): boolean {
  const stray = (flags.chart ? LIST_ONLY : Object.keys(chartOptions.shape)).find((name) => name in flags);
  if (stray)
    throw new SkeinError('usage', `${flagOf(stray)} ${flags.chart ? 'does not go with' : 'needs'} --chart.`);
  return flags.chart === true;
}

export async function printChart(path: string, flags: Flags): Promise<void> {
  const request = readRequest(chartRequest, flags);
  const chart = await withAnalysis(path, flags, async (project) => {
    const made = await launch(project, 'chartClaim', request);
    if (flags.keep) {
      const { kept } = await launch(project, 'keepDrafts', request);
      process.stderr.write(`Added ${formatCount(kept, 'document')} to the project.\n`);
    }
    return made;
  });
  print(flags, { ...chartAsJson(chart), notice: SEARCH_AID, unfinished: chart.unfinished }, () =>
    describeChart(chart),
  );
}
