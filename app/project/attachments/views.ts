import type { attachmentViewMethods } from '../../protocol/attachment-views.ts';
import { nameOfHash } from '../../store/attachments/views.ts';
import type { Handlers } from '../context.ts';
import { readHighlightedAttachment } from '../search/highlight.ts';
import { saveOriginal, suggestFileName } from './save-original.ts';

export const attachmentViewHandlers: Handlers<typeof attachmentViewMethods> = {
  'attachments.text': (project, { attachment, query }) =>
    readHighlightedAttachment(project, attachment, query),
  'attachments.names': (project, { files }) => files.map((sha256) => nameOfHash(project, sha256) ?? null),
  'attachments.fileName': (project, { original }) => suggestFileName(project, original),
  'attachments.save': (project, { original, out }) => saveOriginal(project, original, out),
};
