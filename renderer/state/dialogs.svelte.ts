import type { ImportRequest } from '../../app/protocol/importing.ts';

/** The dialogs that the native menu and several screens can open. */
class Dialogs {
  shortcuts = $state(false);
  cluster = $state(false);
  /** What the import dialog starts with; null while it is closed. */
  import = $state.raw<Partial<ImportRequest> | null>(null);
}

export const dialogs = new Dialogs();
