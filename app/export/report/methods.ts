import { describeMarks } from '../../wording/importing.ts';
import { formatCount } from '../../wording/format.ts';
import { type Content, type Markup, markup } from '../markup.ts';
import { facts, table } from './elements.ts';
import type { Report, ReportRun } from './report.ts';
import { setAsideSection } from './set-aside.ts';

/** Labelling by hand makes thousands; the record in the project keeps them all. */
const EDITS_SHOWN = 200;

export function methodsSection(report: Report): Content {
  const { ledger, methods, whole } = report;
  if (!methods) return undefined;
  const { runs, cleaning, edits, removed, omitText, pseudonyms, record } = methods;
  const inputs = methods.inputs.map(
    ({ input, files, skippedFiles, formats, found, kept, duplicates, excluded, failed, digest }) => [
      markup`${input}<br><small>${formatCount(files, 'file')}${skippedFiles > 0 && `, ${formatCount(skippedFiles)} without records`}; ${formats.join(', ')}<br>SHA-256 <code>${digest}</code></small>`,
      ...[found, kept, duplicates, excluded, failed],
    ],
  );
  const hidden = cleaning.map(({ value, count }) => `${value} in ${formatCount(count)}`).join(', ');
  const shownEdits = edits.slice(-EDITS_SHOWN).map(({ at, description }) => [at, description]);
  return markup`<h3>Inputs and ledger</h3>
${table(['Input', '#Found', '#Kept', '#Duplicates', '#Excluded', '#Failed'], inputs, 'inputs')}
${ledger.links + ledger.outsideLinks > 0 && markup`<p>${formatCount(ledger.links, 'link')} join two documents, and ${formatCount(ledger.outsideLinks)} lead outside the corpus.</p>`}
${ledger.marks.length > 0 && markup`<p>${describeMarks(ledger.marks)}</p>`}
${setAsideSection(report)}
<h3>Cleaning and stop words</h3>
<p>${hidden ? `Text that cleaning hid from the model, by kind and number of documents: ${hidden}.` : 'Cleaning hid no text from the model.'}
The usual stop words of each document’s language were ignored.</p>
<h3>Settings</h3>
${runs.map(runFacts)}
<h3>The analyst’s edits</h3>
${removed > 0 && markup`<p>The analyst removed ${formatCount(removed, 'document')} from the project. Edits made before that are not listed, but their labels, names and merges of people still apply.</p>`}
${edits.length === 0 ? removed === 0 && markup`<p>None.</p>` : table([`When (${report.timeZone})`, 'Edit'], shownEdits)}
${edits.length > EDITS_SHOWN && markup`<p>${formatCount(edits.length - EDITS_SHOWN, 'earlier edit')} not shown.</p>`}
${omitText && markup`<p>Titles and quoted text were left out of this report.</p>`}
${pseudonyms && markup`<p>People were replaced by pseudonyms and documents numbered. A word that may be a name reads [name], or is left out of the keywords.</p>`}
${(pseudonyms || !whole) && markup`<p>${report.trail.length > 0 ? 'The settings are this analysis’s own. The inputs, the cleaning and the edits are' : 'These methods are'} those of the whole project. File names, the words that steered a run and the details of edits are left out.</p>`}
${record !== undefined && !runs[0].outsideFactors && markup`<h3>Repeating this run</h3><p><code>skein repeat</code>, given the HTML form of this report or the exported record of the run, reads the inputs again, clusters them with these settings and says whether the result is the same. If an input grew or changed between imports, it needs the project too (<code>--project</code>).</p>`}`;
}

function runFacts({
  id,
  day,
  description,
  request,
  sample,
  details,
  stopWords,
  software,
  inputHash,
  outsideFactors,
}: ReportRun): Markup {
  return facts([
    [`Run ${id}`, `${description}, on ${day}`],
    ['Asked for', outsideFactors ? '' : request],
    ['Sample', sample],
    ['Worked out', details],
    ['Removed words', stopWords],
    ['Made with', software],
    ['Corpus hash', markup`<code>${inputHash}</code>`],
  ]);
}
