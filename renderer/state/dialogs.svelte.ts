import type { Filter } from '../../app/protocol/filter.ts';
import type { ImportRequest } from '../../app/protocol/importing.ts';
import type { WorkMerge } from '../../app/protocol/work.ts';

/** The dialogs that the native menu and several screens can open. */
class Dialogs {
  shortcuts = $state(false);
  cluster = $state(false);
  /** The documents that a new analysis is to be of, and a name to propose; null while its dialog is closed. */
  analysis = $state.raw<{ filter: Filter; name?: string } | null>(null);
  /** The documents to set aside; null while the dialog is closed. */
  setAside = $state.raw<Filter | null>(null);
  rules = $state(false);
  /** What merging a reviewer's work did; null while its dialog is closed. */
  merged = $state.raw<WorkMerge | null>(null);
  /** What the import dialog starts with; null while it is closed. */
  import = $state.raw<Partial<ImportRequest> | null>(null);
}

export const dialogs = new Dialogs();
