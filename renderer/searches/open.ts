import type { Filter } from '../../app/protocol/filter.ts';
import { withoutBlanks } from '../search/conditions.ts';
import { call } from '../state/bridge.svelte.ts';
import { attempt } from '../state/notices.svelte.ts';
import { view } from '../state/view.svelte.ts';

/** A search that fails says so where its results would be. */
export function rememberSearch(filter: Filter): void {
  call('searches.remember', { filter }).catch(() => undefined);
}

/** Runs a saved or recent search again, in place of the present filter. */
export async function openSearch(list: 'saved' | 'recent', id: number): Promise<void> {
  const kept = await attempt(call('searches.filter', { list, id }));
  if (!kept) return;
  const { analysis = view.analysis, ...filter } = kept;
  const screen = view.screen === 'review' ? 'review' : 'documents';
  const leaving = analysis === view.analysis ? {} : { analysis, cluster: null };
  view.go({ ...leaving, screen, filter: withoutBlanks(filter), document: null });
  rememberSearch(view.filter);
}
