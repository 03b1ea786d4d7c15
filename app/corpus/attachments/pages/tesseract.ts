// The engine of tesseract.js, called directly: its wrapper adds only a thread, downloads and a cache on disk.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';
import type { Recognition } from '../../../protocol/ocr.ts';
import type { GreyPage } from './grey-page.ts';

interface Api {
  Init(folder: null, language: string, engine: number): number;
  SetVariable(name: string, value: string): boolean;
  /** Reads `/input`, and returns 0 if it could. */
  SetImageFile(orientation: number, angle: number): number;
  GetUTF8Text(): string;
  MeanTextConf(): number;
}

interface Core {
  /** Its files are in its own memory. */
  FS: { writeFile(path: string, bytes: Uint8Array): void };
  TessBaseAPI: new () => Api;
}

// electron-builder.yml ships these two and none of their variants.
const ENGINE = 'tesseract.js-core/tesseract-core-simd-lstm.js';
const ENGLISH = '@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz';
const NEURAL_ENGINE = 1;
const FIND_COLUMNS = '3';
/** As EXIF numbers them. */
const ORIENTATION = { asGiven: 1, turnedOver: 3 };
/** Text that is upside down gets a confidence of about 50 or less. */
const SURELY_UPRIGHT = 70;

const require = createRequire(import.meta.url);
const core = await (require(ENGINE) as () => Promise<Core>)();
const api = new core.TessBaseAPI();
core.FS.writeFile('eng.traineddata', gunzipSync(readFileSync(require.resolve(ENGLISH))));
if (api.Init(null, 'eng', NEURAL_ENGINE) !== 0) throw new Error('OCR could not load its English.');
api.SetVariable('tessedit_pageseg_mode', FIND_COLUMNS);

function read(orientation: number): Recognition {
  if (api.SetImageFile(orientation, 0) !== 0) throw new Error('OCR could not open the page.');
  return { text: api.GetUTF8Text().trim(), confidence: api.MeanTextConf() };
}

/** Tesseract reads lines that run down the page by itself, so turning the page over covers all four ways up. */
export function recognisePage({ width, height, data }: GreyPage): Recognition {
  // PGM is the pixels under a short header.
  core.FS.writeFile('/input', Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), data]));
  const first = read(ORIENTATION.asGiven);
  if (first.text === '' || first.confidence >= SURELY_UPRIGHT) return first;
  const second = read(ORIENTATION.turnedOver);
  return second.text !== '' && second.confidence > first.confidence ? second : first;
}
