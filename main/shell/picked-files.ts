import path from 'node:path';
import { pathSpeller } from '../../app/paths/spelling.ts';
import { SkeinError } from '../../app/protocol/errors.ts';
import { FILE_PARAMETERS } from '../../app/protocol/jobs.ts';

const OUTPUT_PARAMETER = 'out';

function isWithin(folder: string, file: string): boolean {
  const steps = path.relative(folder, file);
  return !path.isAbsolute(steps) && steps.split(path.sep)[0] !== '..';
}

function refuse(): never {
  throw new SkeinError(
    'usage',
    'Skein uses only files that you have picked or dropped; pick this one first.',
  );
}

/** The files that the user has handed to the window, which are the only ones that it may name. */
export class PickedFiles {
  readonly #inputs = new Set<string>();
  readonly #outputs = new Set<string>();

  /** A folder brings everything in it. Returns the paths as the ledger will spell them. */
  addInputs(paths: string[]): string[] {
    const spelled = paths.map(pathSpeller());
    for (const picked of spelled) this.#inputs.add(picked);
    return spelled;
  }

  addOutput(picked: string): string {
    this.#outputs.add(picked);
    return picked;
  }

  hasInput(file: string): boolean {
    return this.#inputs.has(file) || this.#inputs.values().some((picked) => isWithin(picked, file));
  }

  requireInput(file: unknown): void {
    if (typeof file !== 'string' || !path.isAbsolute(file)) refuse();
    if (!this.hasInput(file)) refuse();
  }

  /** Picking a file to read never allows writing over it. */
  requireOutput(file: unknown): void {
    if (typeof file !== 'string' || !this.#outputs.has(file)) refuse();
  }

  /** `choices` are settings with a fixed set of values, which name no file whatever they are called. */
  requireFilesOf(params: unknown, choices: string[] = []): void {
    for (const [name, value] of Object.entries(params ?? {})) {
      if (!FILE_PARAMETERS.includes(name) || choices.includes(name) || value === undefined) continue;
      for (const file of [value].flat()) {
        if (name === OUTPUT_PARAMETER) this.requireOutput(file);
        else this.requireInput(file);
      }
    }
  }
}
