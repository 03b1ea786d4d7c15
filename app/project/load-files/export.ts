import { partiesIn } from '../../corpus/load-files/people.ts';
import type { Gate } from '../../export/gate.ts';
import { DAT_HEADER, datLine, type DatRow } from '../../export/load-files/dat.ts';
import { type AddFile, writeFolder, type WrittenFile } from '../../export/folder.ts';
import { type Table, tableOf } from '../../export/tables/table.ts';
import { toDelimited } from '../../export/tables/text.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { ExportRequest } from '../../protocol/exporting.ts';
import { UNFINISHED_NOTICE } from '../../protocol/ledger.ts';
import { DEFAULT_PREFIX, type LoadFileOptions, type LoadFileSummary } from '../../protocol/load-files.ts';
import { hasUnfinishedImport } from '../../store/importing/unfinished.ts';
import { inOrderOfProduction } from '../../store/load-files/load-files.ts';
import type { JobContext } from '../context.ts';
import { describeShortfall, type Shortfall } from '../exporting/document-file.ts';
import { type Exporting, watched } from '../exporting/scope.ts';
import { findDocuments, findLeftAside } from '../search/selection.ts';
import { familyReader, type FamilyRow } from './families.ts';
import { refuseLeaks } from './leaks.ts';
import { findWithheld, messagesInside, privilegeLog } from './withholding.ts';

const DIGITS = 7;
const FILES_IN_A_FOLDER = 1000;

/** Numbers the rows, writes their files, and gathers the lines of the DAT. */
class Production {
  readonly lines = [Buffer.from(DAT_HEADER)];
  /** By document, the number of its first row. */
  readonly numbers = new Map<number, string>();
  rows = 0;
  readonly #add: AddFile;
  readonly #gate: Gate;
  readonly #options: LoadFileOptions;

  constructor(add: AddFile, gate: Gate, options: LoadFileOptions) {
    this.#add = add;
    this.#gate = gate;
    this.#options = options;
  }

  numberOf(row: number): string {
    const { prefix = DEFAULT_PREFIX, start = 1 } = this.#options;
    return prefix + String(start + row).padStart(DIGITS, '0');
  }

  addFamily(head: number, family: FamilyRow[]): void {
    const first = this.rows;
    const range: DatRow['family'] = [this.numberOf(first), this.numberOf(first + family.length - 1)];
    for (const { document, parent, cells, text, native } of this.#gate.records(family, () => [
      { document: head },
    ])) {
      const folder = String(Math.floor(this.rows / FILES_IN_A_FOLDER) + 1).padStart(4, '0');
      const number = this.numberOf(this.rows++);
      const row: DatRow = {
        ...cells,
        number,
        family: range,
        parent: parent === undefined ? undefined : this.numberOf(first + parent),
        duplicateOf: document === undefined ? undefined : this.numbers.get(document),
        textPath: this.#add(`TEXT/${folder}/${number}.txt`, text && `\uFEFF${text}`).path,
        native: native && this.#add(`NATIVES/${folder}/${number}.${native.extension}`, native.bytes),
      };
      if (document !== undefined && !row.duplicateOf) this.numbers.set(document, number);
      for (const cleared of this.#gate.records([row], () => [{ document: head }]))
        this.lines.push(Buffer.from(datLine(cleared, partiesIn)));
    }
  }
}

async function csvOf(table: Table): Promise<string> {
  return (await Array.fromAsync(toDelimited(table, ','))).join('');
}

export async function exportLoadFile(
  context: JobContext,
  exporting: Exporting,
  request: ExportRequest,
): Promise<{ bytes: number; loadFile: LoadFileSummary }> {
  const { project, filter, gate } = exporting;
  const { task } = context;
  const withheld = findWithheld(project, request.withhold ?? []);
  const chosen = [...findDocuments(project, filter)].filter((document) => !withheld.has(document));
  const leftAside = new Set(findLeftAside(project, { analysis: WHOLE_PROJECT }));
  // An attached message goes out in its family, and not once more by itself.
  const inside = new Set(
    chosen.flatMap((document) => messagesInside(project, document).filter((inner) => inner !== document)),
  );
  const going = [...chosen, ...inside].filter(
    (document) => !withheld.has(document) && !leftAside.has(document),
  );
  const allowed = await refuseLeaks({ ...context, project }, new Set(going), withheld, request.allow ?? []);
  const log = privilegeLog(exporting, withheld);
  if (chosen.length + log.rows === 0) throw new SkeinError('input', 'No documents are chosen.');

  const shortfalls = new Map<Shortfall, number>();
  const readFamily = familyReader(project, leftAside, (kind) =>
    shortfalls.set(kind, (shortfalls.get(kind) ?? 0) + 1),
  );
  const result = await writeFolder(request.out, async (addFile) => {
    const files: WrittenFile[] = [];
    const add: AddFile = (path, content) => files[files.push(addFile(path, content)) - 1];
    const production = new Production(add, gate, request);
    const ordered = inOrderOfProduction(project, chosen);
    // Those inside come last, in case the message around them was left out.
    const heads = [...ordered.filter((id) => !inside.has(id)), ...ordered.filter((id) => inside.has(id))];
    for await (const head of watched(heads, task, 'Writing the load file'))
      if (!production.numbers.has(head)) production.addFamily(head, readFamily(head));
    add('loadfile.dat', Buffer.concat(production.lines));
    add('privilege-log.csv', await csvOf(log.table));
    const manifest = tableOf('manifest', [...files], {
      path: (file) => file.path,
      bytes: (file) => file.bytes,
      sha256: (file) => file.sha256,
    });
    add('manifest.csv', await csvOf(manifest));
    const { rows, numbers } = production;
    const [first, last] = [0, rows - 1].map((row) => (rows > 0 ? production.numberOf(row) : ''));
    return {
      bytes: files.reduce((sum, { bytes }) => sum + bytes, 0),
      loadFile: { documents: numbers.size, rows, first, last, withheld: log.rows, allowed },
    };
  });
  for (const [shortfall, count] of shortfalls) task.warn(describeShortfall(shortfall, count));
  if (hasUnfinishedImport(project)) task.warn(UNFINISHED_NOTICE);
  if (request.notes) task.warn('Your notes never go into a load file.');
  return result;
}
