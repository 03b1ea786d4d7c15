import { createIdResolver } from '../../../corpus/links.ts';
import { readStored } from '../../../store/importing/corrections.ts';
import { type DocumentDetails, readKeys } from '../../../store/documents/documents.ts';
import { readAliases } from '../../../store/preparation/links.ts';
import type { Project } from '../../../store/project.ts';

/** For a row of PatentsView, such as one claim, that was once a document by itself: the patent that it is part of. */
export function createPatentFinder(project: Project): (row: number) => number | undefined {
  let find: ((id: string) => number | undefined) | undefined;
  const create = (): typeof find => {
    const documents = readKeys(project);
    const resolve = createIdResolver(
      documents.map(({ key }) => key),
      readAliases(project),
    );
    return (id) => documents.at(resolve(id) ?? Infinity)?.id;
  };
  return (row) => {
    const { fields } = JSON.parse(readStored(project, row)?.details ?? '{}') as Partial<DocumentDetails>;
    const id = fields?.pgpub_id ?? fields?.patent_id;
    return id === undefined ? undefined : (find ??= create())?.(id);
  };
}
