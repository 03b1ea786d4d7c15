import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { renameOver } from '../../app/paths/held-files.ts';
import { preferences } from '../../app/protocol/shell.ts';

const MOST_RECENT_PROJECTS = 10;

const stored = z.object({
  preferences: preferences.prefault({}),
  recent: z.array(z.object({ path: z.string(), name: z.string(), openedAt: z.string() })).default([]),
  window: z
    .object({ width: z.int(), height: z.int(), maximized: z.boolean() })
    .default({ width: 1440, height: 900, maximized: false }),
});
type Stored = z.output<typeof stored>;

/** What the app remembers between runs. A missing or damaged file means the defaults. */
export class Settings {
  readonly #file: string;
  #values: Stored;

  constructor(folder: string) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.#file = path.join(folder, 'settings.json');
    try {
      this.#values = stored.parse(JSON.parse(readFileSync(this.#file, 'utf8')));
    } catch {
      this.#values = stored.parse({});
    }
  }

  get values(): Readonly<Stored> {
    return this.#values;
  }

  /** On a full disk the change lasts for this run only, which must not keep a project from opening. */
  update(change: Partial<Stored>): void {
    this.#values = { ...this.#values, ...change };
    try {
      writeFileSync(`${this.#file}.new`, JSON.stringify(this.#values, null, 2), { mode: 0o600 });
      renameOver(`${this.#file}.new`, this.#file);
    } catch (error) {
      console.error(error);
    }
  }

  remember(project: string): void {
    const opened = { path: project, name: path.parse(project).name, openedAt: new Date().toISOString() };
    const others = this.#values.recent.filter((recent) => recent.path !== project);
    this.update({ recent: [opened, ...others].slice(0, MOST_RECENT_PROJECTS) });
  }
}
