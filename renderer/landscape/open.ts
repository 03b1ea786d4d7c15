import type { Slice } from '../../app/protocol/landscape.ts';

/** Lists the patents behind a number. `caption` names them in the filter. */
export type Open = (slice: Slice, caption: string) => void;
