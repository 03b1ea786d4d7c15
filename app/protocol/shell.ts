import { z } from 'zod';
import type { Failure } from './errors.ts';
import { rowId } from './filter.ts';
import { type JobName, jobs, type JobStatus } from './jobs.ts';
import type { MethodMap } from './method.ts';
import type { ProjectMethods } from './methods.ts';
import type { Area } from './overview.ts';

export interface RecentProject {
  path: string;
  name: string;
  openedAt: string;
}

const theme = z.enum(['system', 'light', 'dark']);

export const preferences = z.object({
  theme: theme.default('system'),
  /** A folder of CUDA libraries or of a newer libtensorflow, picked by the user. */
  gpuLibraries: z.string().nullable().default(null),
});
export type Preferences = z.output<typeof preferences>;

export interface ShellState {
  version: string;
  /** The path of the open project. */
  project: string | null;
  recent: RecentProject[];
  preferences: Preferences;
}

const none = z.object({});
const jobName = z.enum(Object.keys(jobs) as [JobName]);

/** The calls that Electron's main process answers itself. A dialog that was dismissed gives null, false or no paths. */
export const shellMethods = {
  'shell.state': { params: none, result: z.custom<ShellState>() },
  'shell.setPreferences': { params: preferences, result: z.void() },
  /** A recent, picked or dropped project; with no path, by dialog. */
  'shell.openProject': { params: z.object({ path: z.string().optional() }), result: z.boolean() },
  /** Asks where to keep a new project, and opens it. `name` is only proposed. */
  'shell.createProject': { params: z.object({ name: z.string() }), result: z.boolean() },
  /** Opens the sample's project in the app's data folder. It is empty until `importSample` has run. */
  'shell.openSample': { params: none, result: z.void() },
  'shell.closeProject': { params: none, result: z.void() },
  'shell.pick': { params: z.object({ what: z.enum(['files', 'folders']) }), result: z.array(z.string()) },
  /** Asks whether the files of the project's unfinished imports may be read, which then count as picked. */
  'shell.pickUnfinished': { params: z.object({}), result: z.boolean() },
  'shell.pickOutput': {
    params: z.object({ name: z.string(), extensions: z.array(z.string()) }),
    result: z.string().nullable(),
  },
  /** Shows an exported file in the file manager. */
  'shell.reveal': { params: z.object({ path: z.string() }), result: z.void() },
  /** Shows the file that a document came from. */
  'shell.revealSource': { params: z.object({ document: rowId }), result: z.void() },
  /** Settles when the job ends: with its result, or with `cancelled` or the reason why it failed. */
  'jobs.run': { params: z.object({ name: jobName, params: z.unknown() }), result: z.unknown() },
  'jobs.list': { params: none, result: z.custom<JobStatus[]>() },
  'jobs.cancel': { params: z.object({ id: rowId }), result: z.void() },
} satisfies MethodMap;

export type WindowMethods = ProjectMethods & typeof shellMethods;

export const SCREENS = [
  'map',
  'clusters',
  'landscape',
  'documents',
  'people',
  'review',
  'chronology',
  'predict',
  'suggest',
  'evaluate',
  'export',
  'ledger',
  'settings',
] as const;
export type Screen = (typeof SCREENS)[number];

/** What the native menu asks of the window. */
export type MenuCommand =
  | 'new-project'
  | 'open-sample'
  | 'import-files'
  | 'import-folder'
  | 'cluster'
  | 'undo'
  | 'redo'
  | 'back'
  | 'forward'
  | 'find'
  | 'shortcuts'
  | `show-${Screen}`;

export type WindowEvent =
  | { type: 'changed'; areas: Area[] }
  | { type: 'jobs'; jobs: JobStatus[] }
  | { type: 'shell'; state: ShellState }
  | { type: 'command'; command: MenuCommand }
  /** Something failed that the window did not ask for, such as a process that crashed. */
  | { type: 'failure'; failure: Failure };

/** Errors lose their fields on the way into the page, so they travel as values. */
export type Reply = { value: unknown } | { failure: Failure };

/** `window.skein`, as the preload script exposes it. */
export interface Bridge<DroppedFile> {
  call(method: keyof WindowMethods, params: unknown): Promise<Reply>;
  /** Returns the function that ends the listening. */
  listen(listener: (event: WindowEvent) => void): () => void;
  /** The paths of dropped files, which count as picked from then on. */
  admit(files: DroppedFile[]): Promise<string[]>;
}
