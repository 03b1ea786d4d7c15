import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import {
  AlphaAction,
  FilterType,
  ImageMagick,
  type IMagickImage,
  initializeImageMagick,
  MagickColors,
  MagickFormat,
  MagickGeometry,
  MagickImageCollection,
  MagickReadSettings,
} from '@imagemagick/magick-wasm';
import type { DrawnPage } from '../../../protocol/file-pages.ts';
import type { FilePage } from '../reading-calls.ts';
import { type GreyPage, MAX_PAGE_PIXELS } from './grey-page.ts';

/** The decoder is named, so that no file reaches ImageMagick's others, some of which follow instructions. */
const FORMATS: Partial<Record<string, MagickFormat>> = {
  png: MagickFormat.Png,
  jpg: MagickFormat.Jpeg,
  gif: MagickFormat.Gif,
  tiff: MagickFormat.Tiff,
  bmp: MagickFormat.Bmp,
  webp: MagickFormat.WebP,
};
/** The fastest compression. */
const QUICK_PNG = 10;

await initializeImageMagick(
  readFileSync(createRequire(import.meta.url).resolve('@imagemagick/magick-wasm/magick.wasm')),
);

/** As it is meant to be seen: turned as its camera noted, and with square pixels, which a fax lacks. */
function withPage<Value>({ type, bytes, page }: FilePage, use: (image: IMagickImage) => Value): Value {
  const format = FORMATS[type];
  if (!format) throw new Error('It is neither a PDF nor a picture.');
  const settings = new MagickReadSettings({ format, frameIndex: page, frameCount: 1 });
  try {
    return ImageMagick.read(bytes, settings, (image) => {
      const { x, y } = image.density;
      if (type === 'tiff' && y > 0 && x / y > 1.5 && x / y < 2.5) scale(image, 1, x / y);
      image.autoOrient();
      return use(image);
    });
  } catch (cause) {
    throw new Error('The picture is damaged.', { cause });
  }
}

function scale(image: IMagickImage, across: number, down = across): void {
  const [width, height] = [image.width * across, image.height * down].map((side) => Math.ceil(side));
  const size = new MagickGeometry(width, height);
  size.ignoreAspectRatio = true;
  image.resize(size, FilterType.Box);
}

function countPages({ type, bytes }: FilePage): number {
  if (type !== 'tiff') return 1;
  return MagickImageCollection.use((pages) => {
    pages.ping(bytes, new MagickReadSettings({ format: MagickFormat.Tiff }));
    return pages.length;
  });
}

export function drawPicture(file: FilePage, width: number): DrawnPage {
  const png = withPage(file, (image) => {
    if (image.width > width) scale(image, width / image.width);
    image.quality = QUICK_PNG;
    return image.write(MagickFormat.Png, (bytes) => bytes.slice());
  });
  return { png, pages: countPages(file) };
}

export function scanPicture(file: FilePage): GreyPage {
  return withPage(file, (image) => {
    const excess = (image.width * image.height) / MAX_PAGE_PIXELS;
    if (excess > 1) scale(image, 1 / Math.sqrt(excess));
    image.backgroundColor = MagickColors.White;
    image.alpha(AlphaAction.Remove);
    image.grayscale();
    image.depth = 8;
    const { width, height } = image;
    return { width, height, data: image.write(MagickFormat.Gray, (bytes) => bytes.slice()) };
  });
}
