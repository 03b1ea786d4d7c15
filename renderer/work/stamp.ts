import type { Stamp } from '../../app/protocol/work.ts';
import { describeStamp } from '../../app/wording/work.ts';
import { project } from '../state/project.svelte.ts';
import { formatMoment } from '../ui/format.ts';

export function formatStamp(stamp: Stamp): string {
  return describeStamp(stamp, (at) => `${formatMoment(project.localDate(at))} ${project.timeZone}`);
}
