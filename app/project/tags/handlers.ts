import type { tagMethods } from '../../protocol/tags.ts';
import { readNote } from '../../store/tags/notes.ts';
import { listTags } from '../../store/tags/tags.ts';
import type { Handlers } from '../context.ts';
import { noteDocuments, previewNoting, typeNote } from './notes.ts';
import { previewTagging, renameTag, setTagKey, tagDocuments } from './tags.ts';

export const tagHandlers: Handlers<typeof tagMethods> = {
  'tags.list': listTags,
  'tags.preview': previewTagging,
  'edit.tag': tagDocuments,
  'edit.renameTag': (project, { tag, name }) => renameTag(project, tag, name),
  'edit.tagKey': (project, { tag, key }) => setTagKey(project, tag, key),
  'notes.get': (project, { document }) => readNote(project, document),
  'notes.preview': previewNoting,
  'edit.note': noteDocuments,
  'edit.typeNote': (project, { document, note }) => typeNote(project, document, note),
};
