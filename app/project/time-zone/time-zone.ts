import { SkeinError } from '../../protocol/errors.ts';
import { recordEdit } from '../../store/history/edits.ts';
import type { Project } from '../../store/project.ts';
import { readTimeZone } from '../../store/time-zone/time-zone.ts';
import { UTC } from '../../wording/time-zone.ts';

/** Intl would also take EST or BST, for a zone that few who type them mean. */
const IANA_NAME = /^(?:utc|gmt|[a-z]+\/[\w/+-]+)$/i;

function zoneOfCity(city: string): string | undefined {
  const ending = `/${city.toLowerCase()}`;
  const zones = Intl.supportedValuesOf('timeZone').filter((zone) => zone.toLowerCase().endsWith(ending));
  return zones.length === 1 ? zones[0] : undefined;
}

function knownZone(name: string): string | undefined {
  if (!IANA_NAME.test(name)) return zoneOfCity(name);
  try {
    const known = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
    // Intl answers Asia/Kolkata with its former name.
    return known === UTC || known.toLowerCase() === name.toLowerCase() ? known : name;
  } catch {
    return undefined;
  }
}

export function setTimeZone(project: Project, typed: string): void {
  const zone = knownZone(typed.replaceAll(' ', '_'));
  if (zone === undefined)
    throw new SkeinError(
      'usage',
      `“${typed}” does not name one time zone; give the city that the zone is named after, such as Chicago or Europe/London, or UTC.`,
    );
  if (zone !== readTimeZone(project))
    recordEdit(project, `Show times in ${zone}`, [{ table: 'time_zone', key: 1, row: { zone } }]);
}
