// How a name sounds, coarsely enough to survive a trip through Cyrillic or kana: ENGINES comes back as ENDZHINZ.

import anyAscii from 'any-ascii';

/** In order. Capitals stand for sounds that have no letter of their own. */
const SOUNDS: [RegExp, string][] = [
  [/^(?:ze|te|dze) | /g, ''],
  [/d?zh|g(?=[eiy])|^j/g, 'G'],
  [/t?ch|sh|ti(?=on)/g, 'S'],
  [/ph/g, 'f'],
  [/x/g, 'ks'],
  [/c(?=[eiy])|ts|z/g, 's'],
  [/[cq]/g, 'k'],
  [/kh|h/g, ''],
  [/w/g, 'v'],
  [/[jy]/g, 'i'],
  [/ai|ei|ae/g, 'e'],
  [/iu/g, 'u'],
  [/(.)\1+/g, '$1'],
];

const LETTER_NAMES =
  `ei bi si di i ef dzhi eich ai dzhei kei el em en ou pi kiu ar es ti iu vi dabliu eks uai zed`.split(' ');

export function soundOf(words: string[]): string {
  const latin = anyAscii(words.join(' '))
    .toLowerCase()
    .replace(/[^a-z\d ]/g, '');
  return SOUNDS.reduce((text, [letters, sound]) => text.replace(letters, sound), latin);
}

/** Initials are transcribed as they are spoken, letter by letter. */
export function soundOfLetters(initials: string): string {
  return soundOf(Array.from(initials, (letter) => LETTER_NAMES[letter.charCodeAt(0) - 97]));
}

/** Vowels are what transcription changes most. */
export function consonantsOf(sound: string): string {
  return sound.replace(/[aeiou]/g, '').replace(/(.)\1+/g, '$1');
}
