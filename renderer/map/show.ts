import { type Move, view } from '../state/view.svelte.ts';
import { preferences } from './preferences.svelte.ts';

/** Opens the whole map with this chosen, and nothing that was chosen or zoomed into before. */
export function showOnMap(chosen: Pick<Move, 'cluster' | 'topic' | 'person' | 'document'> = {}): void {
  preferences.left = undefined;
  view.go({ screen: 'map', cluster: null, person: null, document: null, ...chosen });
}
