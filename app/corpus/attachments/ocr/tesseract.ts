// The engine of tesseract.js, called directly: its wrapper adds only a thread, downloads and a cache on disk.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';
import { imageSize } from 'image-size';

interface Api {
  Init(folder: null, language: string, engine: number): number;
  InitForAnalysePage(): void;
  SetVariable(name: string, value: string): boolean;
  /** Reads `/input`, and returns 0 if it could. */
  SetImageFile(orientation: number, angle: number): number;
  WriteImage(kind: number, path: string): void;
  GetUTF8Text(): string;
  MeanTextConf(): number;
}

interface Core {
  FS: { writeFile(path: string, bytes: Uint8Array): void; readFile(path: string): Uint8Array };
  TessBaseAPI: new () => Api;
}

export interface Recognition {
  text: string;
  /** From 0 to 100. */
  confidence: number;
}

/** As EXIF numbers them. */
export const ORIENTATIONS = { upright: 1, upsideDown: 3, turnedLeft: 6, turnedRight: 8 };

// electron-builder.yml ships these two and none of their variants.
const ENGINE = 'tesseract.js-core/tesseract-core-simd-lstm.js';
const ENGLISH = '@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz';
const NEURAL_ENGINE = 1;
const FIND_COLUMNS = '3';
const IN_COLOUR = 0;

const require = createRequire(import.meta.url);

/** Decodes pictures and reads them. Its files are in its own memory. */
export class Tesseract {
  static #loaded: Promise<Tesseract> | undefined;
  readonly #core: Core;
  readonly #api: Api;
  #knowsEnglish = false;

  private constructor(core: Core) {
    this.#core = core;
    this.#api = new core.TessBaseAPI();
    this.#api.InitForAnalysePage();
  }

  static load(): Promise<Tesseract> {
    return (Tesseract.#loaded ??= (require(ENGINE) as () => Promise<Core>)().then(
      (core) => new Tesseract(core),
    ));
  }

  toPng(picture: Uint8Array): Uint8Array {
    this.#open(picture, statedOrientation(picture));
    this.#api.WriteImage(IN_COLOUR, '/image.png');
    return this.#core.FS.readFile('/image.png');
  }

  recognise(picture: Uint8Array, orientation: number): Recognition {
    if (!this.#knowsEnglish) this.#loadEnglish();
    this.#open(picture, orientation);
    return { text: this.#api.GetUTF8Text().trim(), confidence: this.#api.MeanTextConf() };
  }

  #loadEnglish(): void {
    this.#core.FS.writeFile('eng.traineddata', gunzipSync(readFileSync(require.resolve(ENGLISH))));
    if (this.#api.Init(null, 'eng', NEURAL_ENGINE) !== 0) throw new Error('OCR could not load its English.');
    this.#api.SetVariable('tessedit_pageseg_mode', FIND_COLUMNS);
    this.#knowsEnglish = true;
  }

  #open(picture: Uint8Array, orientation: number): void {
    this.#core.FS.writeFile('/input', picture);
    if (this.#api.SetImageFile(orientation, 0) !== 0)
      throw new Error('The picture is damaged, or in a form that Skein cannot decode.');
  }
}

/** A camera stores a photograph as the sensor lay, and notes how to turn it. */
export function statedOrientation(picture: Uint8Array): number {
  const isJpeg = picture[0] === 0xff && picture[1] === 0xd8;
  return (isJpeg ? imageSize(picture).orientation : undefined) ?? ORIENTATIONS.upright;
}
