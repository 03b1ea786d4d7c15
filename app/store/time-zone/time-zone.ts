import type Database from 'better-sqlite3';
import { toLocal, UTC } from '../../wording/time-zone.ts';
import type { Project } from '../project.ts';

/** The IANA zone in which the project's times are shown and its days are counted. */
export function readTimeZone(project: Project): string {
  return project.value<string>('SELECT zone FROM time_zone') ?? UTC;
}

/**
 * On `documents d`. A date without a time is stored as midnight UTC, so a message of that very moment is told by having
 * come with a zone or a clock, or from a mailbox, whose messages have digests for ids.
 */
export const HAS_TIME = `(d.date % 86400000 != 0 OR d.kind = 'mail' AND d.date NOT NULL AND EXISTS (
  SELECT 1 FROM bodies WHERE bodies.document = d.id AND (
    ifnull(details ->> '$.mail.zoneOffset', details ->> '$.mail.hasTime') NOT NULL
    OR d.key GLOB '${'[0-9a-f]'.repeat(24)}' AND details ->> '$.fields."Date as written"' IS NULL)))`;

const ZONE = `ifnull((SELECT zone FROM time_zone), '${UTC}')`;

/** On `documents d`: its date on the clocks of the project's zone. A day is that day anywhere. */
export const LOCAL_DATE = `iif(${ZONE} != '${UTC}' AND ${HAS_TIME}, to_local(d.date, ${ZONE}), d.date)`;

export function defineTimeFunctions(database: Database.Database): void {
  database.function('to_local', { deterministic: true }, toLocal);
}
