import { SkeinError } from '../../protocol/errors.ts';
import type { ImportRequest } from '../../protocol/importing.ts';
import type { Entry } from '../../protocol/records.ts';
import { requestFor } from '../../requests/importing.ts';
import { formatCount } from '../../wording/format.ts';
import { FileReaders } from '../attachments/file-readers.ts';
import type { Item } from '../mail/items.ts';
import type { Member } from '../sources/archive.ts';
import { type Content, openFile, streamedContent } from '../sources/content.ts';
import type { DiskFile } from '../sources/files.ts';
import type { Reader } from '../sources/source.ts';
import { cellAt } from '../tables/columns.ts';
import { failure, Flaws, notice } from '../tables/table.ts';
import { checkColumns, type LoadFile, openLoadFile } from './columns.ts';
import { readFamily } from './records.ts';
import { createRowReader, joinFamilies, type LoadRow } from './rows.ts';
import { folderVolume, type Volume, zipVolume } from './volume.ts';

const USUAL_NAME = /\.(?:dat|csv|tsv)$/i;
const PAGE_IMAGE = /^(?:[^\\/]+[\\/])?(?:images?|img)[\\/].*\.(?:tiff?|jpe?g|png)$/i;
const NAMED_PROBLEMS = 100;

/** Reads load files, and knows which files belong to them, so that none is read a second time as a loose one. */
export class LoadFiles implements Reader<Item, Content> {
  readonly #request: ImportRequest;
  readonly #volumes = new Map<string, Volume>();
  readonly #named = new Set<string>();

  constructor(request: ImportRequest) {
    this.#request = request;
  }

  /** Call before reading, since a load file may come after the files that it names. */
  async surveyFiles(files: (DiskFile | Entry)[]): Promise<void> {
    for (const file of files)
      if (file.type === 'file' && USUAL_NAME.test(file.path))
        await this.#survey(
          () => openFile(file),
          () => folderVolume(file.path),
        );
  }

  async surveyZip(zip: string, members: Member[]): Promise<void> {
    for (const { name, again } of members.filter((member) => USUAL_NAME.test(member.name)))
      await this.#survey(
        () => streamedContent({ path: `${zip}!/${name}`, trail: [name] }, again(), again),
        () => zipVolume(zip, members, name),
      );
  }

  /** Whether a row names the file. */
  names(path: string): boolean {
    return this.#named.has(path);
  }

  isPageImage(path: string): boolean {
    return this.#volumes
      .values()
      .some(({ prefix }) => path.startsWith(prefix) && PAGE_IMAGE.test(path.slice(prefix.length)));
  }

  recognise(content: Content): string | undefined {
    return openLoadFile(content, requestFor(this.#request, content.path))?.table.format;
  }

  async *read(content: Content): AsyncIterable<Item> {
    const request = requestFor(this.#request, content.path);
    const file = openLoadFile(content, request);
    if (!file) return;
    const { table, mapping } = file;
    checkColumns(file, request);
    const volume = this.#volumeOf(file);
    const flaws = new Flaws(table);
    const readRows = createRowReader(file, request, flaws);
    const rows: LoadRow[] = [];
    for await (const batch of table.rows())
      for (const row of await readRows(batch)) {
        if (row.row.problem) yield failure(table, row.row, row.row.problem);
        else rows.push(row);
      }

    await using readers = new FileReaders(1);
    const problems: string[] = [];
    const report = ({ id, row }: LoadRow, problem: string): void => {
      problems.push(`${id} (${table.position(row)}): ${problem}`);
    };
    for (const head of joinFamilies(file, rows))
      yield* await readFamily({ ...file, volume, readers, report }, head);
    if (problems.length > 1)
      yield notice(
        table,
        `${formatCount(problems.length, 'file')} that it names could not be read. Their rows were kept.`,
      );
    for (const problem of problems.slice(0, NAMED_PROBLEMS)) yield notice(table, problem);
    yield* flaws.notices();
    if ((mapping.text ?? mapping.textPath ?? mapping.nativePath) === undefined)
      yield notice(table, 'No column is known to hold the text, or the paths of text or native files.', [
        { name: 'textPathColumn' },
      ]);
  }

  #volumeOf({ table: { source }, mapping }: LoadFile): Volume {
    const known = this.#volumes.get(source.path);
    if (known) return known;
    if (!source.path.includes('!/')) return folderVolume(source.path);
    if ((mapping.textPath ?? mapping.nativePath) === undefined) return zipVolume(source.path, [], '');
    throw new SkeinError('input', 'A load file’s volume is read from a folder or a zip; unpack it first.');
  }

  async #survey(open: () => Content | Promise<Content>, volumeOf: () => Volume): Promise<void> {
    let content: Content | undefined;
    try {
      content = await open();
      const file = openLoadFile(content, requestFor(this.#request, content.path));
      if (!file) return;
      const volume = volumeOf();
      this.#volumes.set(content.path, volume);
      for await (const batch of file.table.rows())
        for (const { cells } of batch)
          for (const column of [file.mapping.textPath, file.mapping.nativePath]) {
            const found = volume.find(cellAt(cells, column));
            if (typeof found === 'object' && found.path !== content.path) this.#named.add(found.path);
          }
    } catch {
      // Reading the file meets the same fault, and enters it in the ledger.
    } finally {
      await content?.release();
    }
  }
}
