// The ways in which something withheld could go out all the same.

import { SMALL_PICTURE } from '../../protocol/attachments.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { type HeldFile, listPlacesOfFiles } from '../../store/load-files/load-files.ts';
import type { Project } from '../../store/project.ts';
import { describeMatches } from '../../wording/load-files.ts';
import type { JobContext } from '../context.ts';
import { matchesOf } from './matches.ts';
import { type Leak, textLeaks } from './text-leaks.ts';
import { messagesInside, type Withheld } from './withholding.ts';

/** A picture that so many conversations carry is somebody's letterhead. */
const THREADS_OF_A_LOGO = 3;
const LOGO = /logo.*\.(?:png|jpe?g|gif|bmp|webp|svg)$/i;
const PICTURES = ['png', 'jpg', 'gif', 'bmp', 'webp'];

function attachedLeaks(project: Project, outgoing: Set<number>, withheld: Withheld): Leak[] {
  return [...outgoing].flatMap((document) =>
    messagesInside(project, document)
      .filter((inner) => withheld.has(inner))
      .map((inner) => ({ outgoing: document, withheld: inner, how: 'has attached to it' })),
  );
}

function isIncidental(places: HeldFile[]): boolean {
  const [{ type, bytes, reason, name }] = places;
  if (bytes === 0 || reason === SMALL_PICTURE || type === 'vcf') return true;
  if (LOGO.test(name)) return true;
  const mayBeStationery = PICTURES.includes(type) || /^att\d+\.(?:txt|html?)$/i.test(name);
  return mayBeStationery && new Set(places.map(({ thread }) => thread)).size >= THREADS_OF_A_LOGO;
}

function fileLeaks(project: Project, outgoing: Set<number>, withheld: Withheld): Leak[] {
  const byFile = Map.groupBy(listPlacesOfFiles(project, withheld.keys()), ({ file }) => file);
  return [...byFile.values()].flatMap((places) => {
    const source = places.find(({ document }) => withheld.has(document));
    if (!source || isIncidental(places)) return [];
    return places
      .filter(({ document }) => outgoing.has(document))
      .map(({ document, name, sha256 }) => ({
        outgoing: document,
        withheld: source.document,
        how: `holds “${name}”, a file of`,
        shared: { sha256 },
      }));
  });
}

/** `outgoing` includes the attached messages. Returns how many of them pass by an allowed code. */
export async function refuseLeaks(
  context: JobContext,
  outgoing: Set<number>,
  withheld: Withheld,
  allowed: string[],
): Promise<number> {
  if (withheld.size === 0) return 0;
  const { project } = context;
  const all = matchesOf(project, [
    ...attachedLeaks(project, outgoing, withheld),
    ...(await textLeaks(context, outgoing, withheld)),
    ...fileLeaks(project, outgoing, withheld),
  ]);
  const matches = all.filter(({ code }) => code === null || !allowed.includes(code));
  if (matches.length > 0)
    throw new SkeinError('input', describeMatches(matches), {
      settings: matches.some(({ code }) => code !== null) ? [{ name: 'allow', value: 'CODE' }] : undefined,
      details: { matches },
    });
  return all.flatMap(({ documents }) => documents).length;
}
