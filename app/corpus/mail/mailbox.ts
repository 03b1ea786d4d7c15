import type { Origin } from '../../protocol/records.ts';

export type Mailbox = Pick<Origin, 'custodian' | 'folder'>;

/** Folders that a mail program makes for itself: Maildir's three, and Apple Mail's. */
const STORAGE = /^(cur|new|tmp|Messages|Data|mbox|[0-9A-F]{8}-[0-9A-F-]{27})$/;
const STORAGE_SUFFIX = /(\.(mbox|mbx|sbd|pst|ost|olm|txt|zip|7z|tar|t?gz|t?xz|t?bz2?))+$/i;
const STANDARD_FOLDER =
  /^_?(inbox|outbox|drafts|trash|junk|spam|sent([ _](items|mail|messages))?|deleted([ _](items|messages))?|all[ _](mail|documents).*)$/i;
/** Names that say what is inside, not whose it is. */
const WRAPPER =
  /^(\d.*|[a-z]:|(e-?)?mails?|maildir|mail ?box(es)?|messages|custodians|takeout.*|exports?|archives?|backups?|outlook|local folders|data|corpus|documents|downloads|desktop|home|users|tmp|(pst|ost|msg|emlx?|mbox)s?)$/i;

/**
 * Whose mail it is and in which folder, from the names between an input and a message. The first name is
 * the input's own, which is a custodian only where a standard folder such as Inbox follows it.
 */
export function mailboxOf(trail: string[]): Mailbox {
  const names = folderNames(trail);
  const standard = names.findIndex((name) => STANDARD_FOLDER.test(name));
  const owner =
    standard >= 0
      ? names.findLastIndex((name, at) => at < standard && !WRAPPER.test(name))
      : names.findIndex((name, at) => at > 0 && !WRAPPER.test(name));
  const folders = owner >= 0 ? names.slice(owner + 1) : names.slice(standard >= 0 ? standard : 1);
  const folder = folders.filter((name) => !/^maildir$/i.test(name)).join('/');
  return { custodian: names[owner], folder: folder || undefined };
}

/** A PST is named for its owner, unless it has a name such as `archive.pst`. */
export function custodianOfStore(trail: string[]): string | undefined {
  const names = folderNames(trail);
  return names.findLast((name) => !WRAPPER.test(name) && !STANDARD_FOLDER.test(name)) ?? names.at(-1);
}

/** The name of the folder that a file is in, as its owner sees it. */
export function enclosingFolder(path: string): string | undefined {
  return folderNames(path.split(/!?[\\/]/).slice(0, -1)).at(-1);
}

function folderNames(trail: string[]): string[] {
  // Apple Mail spreads a folder's messages over Data/1/2/Messages.
  const appleData = trail.at(-1) === 'Messages' ? trail.lastIndexOf('Data') : -1;
  return (appleData >= 0 ? trail.slice(0, appleData) : trail)
    .filter((name) => !STORAGE.test(name))
    .map((name) => name.replace(STORAGE_SUFFIX, '').replace(/^\./, ''))
    .filter((name) => name !== '');
}
