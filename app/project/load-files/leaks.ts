// The ways in which something withheld could go out all the same.

import { SMALL_PICTURE } from '../../protocol/attachments.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { documentReader } from '../../store/documents/documents.ts';
import { type HeldFile, listPlacesOfFiles } from '../../store/load-files/load-files.ts';
import type { Project } from '../../store/project.ts';
import { formatCount } from '../../wording/format.ts';
import type { JobContext } from '../context.ts';
import { type Leak, textLeaks } from './text-leaks.ts';
import { messagesInside, type Withheld } from './withholding.ts';

const NAMED_LEAKS = 20;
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
      .map(({ document, name }) => ({
        outgoing: document,
        withheld: source.document,
        how: `holds “${name}”, a file of`,
      }));
  });
}

/** `outgoing` includes the attached messages. */
export async function refuseLeaks(
  context: JobContext,
  outgoing: Set<number>,
  withheld: Withheld,
): Promise<void> {
  if (withheld.size === 0) return;
  const { project } = context;
  const all = [
    ...attachedLeaks(project, outgoing, withheld),
    ...(await textLeaks(context, outgoing, withheld)),
    ...fileLeaks(project, outgoing, withheld),
  ];
  const leaks = [...Map.groupBy(all, (leak) => leak.outgoing).values()].map(([first]) => first);
  if (leaks.length === 0) return;
  const read = documentReader(project, {});
  const nameOf = (document: number): string => `“${read(document).title}” (id:${read(document).key})`;
  const lines = leaks
    .slice(0, NAMED_LEAKS)
    .map((leak) => `${nameOf(leak.outgoing)} ${leak.how} the withheld ${nameOf(leak.withheld)}.`);
  const rest = leaks.slice(NAMED_LEAKS).map((leak) => `id:${read(leak.outgoing).key}`);
  if (rest.length > 0) lines.push(`The others are: ${rest.join(' OR ')}`);
  throw new SkeinError(
    'input',
    [
      `Nothing was written, since ${formatCount(leaks.length, 'document')} would give away what is withheld. Withhold each too, or leave it out.`,
      ...lines,
    ].join('\n'),
  );
}
