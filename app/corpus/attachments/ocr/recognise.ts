import { ORIENTATIONS, type Recognition, statedOrientation, Tesseract } from './tesseract.ts';

export type { Recognition };

/** Text that is upside down gets a confidence of about 50 or less. */
const SURELY_UPRIGHT = 70;

/** Tesseract reads lines that run down the page by itself, so turning it over covers all four ways up. */
const TURNED_OVER: Partial<Record<number, number>> = {
  [ORIENTATIONS.upsideDown]: ORIENTATIONS.upright,
  [ORIENTATIONS.turnedLeft]: ORIENTATIONS.turnedRight,
  [ORIENTATIONS.turnedRight]: ORIENTATIONS.turnedLeft,
};

export async function recognisePicture(picture: Uint8Array): Promise<Recognition> {
  const tesseract = await Tesseract.load();
  const orientation = statedOrientation(picture);
  const first = tesseract.recognise(picture, orientation);
  if (first.text === '' || first.confidence >= SURELY_UPRIGHT) return first;
  const second = tesseract.recognise(picture, TURNED_OVER[orientation] ?? ORIENTATIONS.upsideDown);
  return second.text !== '' && second.confidence > first.confidence ? second : first;
}
