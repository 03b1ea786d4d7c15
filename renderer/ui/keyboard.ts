import type { Attachment } from 'svelte/attachments';
import { on } from 'svelte/events';

export const ALT = navigator.userAgent.includes('Mac') ? '⌥' : 'Alt';

/** The key as a shortcut names it: a letter is small and Latin, whatever Caps Lock and the keyboard's script. */
export function shortcutKey({ key, code }: KeyboardEvent): string {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  return /^[\p{L}\p{M}]$/u.test(key) && code.startsWith('Key') ? code.slice(3).toLowerCase() : key;
}

/** By the key's place, since some keyboards need Shift for digits. Without Num Lock the keypad moves about. */
export function digitOf({ key, code }: KeyboardEvent): number | undefined {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
  return digit === undefined || (code.startsWith('Numpad') && key.length > 1) ? undefined : Number(digit);
}

/** Where a key leads among `count` items, or undefined if it leads nowhere. */
export function indexAfterKey(key: string, index: number, count: number, page = 10): number | undefined {
  const targets: Partial<Record<string, number>> = {
    ArrowDown: index + 1,
    ArrowRight: index + 1,
    ArrowUp: index - 1,
    ArrowLeft: index - 1,
    PageDown: index + page,
    PageUp: index - page,
    Home: 0,
    End: count - 1,
  };
  const target = targets[key];
  return target === undefined || count === 0 ? undefined : Math.max(0, Math.min(count - 1, target));
}

/** Lets the arrow keys move the focus among the buttons inside an element. */
export const arrowKeys: Attachment<HTMLElement> = (element) =>
  on(element, 'keydown', (event) => {
    if (!(event.target instanceof HTMLButtonElement) || event.altKey) return;
    const buttons = [...element.querySelectorAll<HTMLButtonElement>('button:enabled')];
    const next = indexAfterKey(event.key, buttons.indexOf(event.target), buttons.length);
    if (next === undefined) return;
    event.preventDefault();
    buttons[next].focus();
  });

/** For the first control of something that has just opened. */
export const focusSoon: Attachment<HTMLElement> = (element) => {
  requestAnimationFrame(() => (element.querySelector<HTMLElement>('button:enabled') ?? element).focus());
};

/** Whether a key is free to be a shortcut of the screen: bare, unhandled, and meant for no field or dialog. */
export function isPlainKey(event: KeyboardEvent): boolean {
  const isOverlaid = document.querySelector('dialog[open], :popover-open') !== null;
  const isModified = event.ctrlKey || event.metaKey || event.altKey;
  // A list that is marked so keeps its arrows and Space, and gives up jumping to a letter.
  const isYielded =
    event.target instanceof HTMLElement && 'yieldsLetters' in event.target.dataset && /^\S$/.test(event.key);
  return !(isOverlaid || isModified || event.defaultPrevented || (isTyping(event.target) && !isYielded));
}

/** Whether keys go into a field, so that shortcuts must leave them alone. */
export function isTyping(target: EventTarget | null): boolean {
  return (
    target instanceof Element &&
    target.closest('input:not([type=checkbox], [type=radio], [type=range]), textarea, select') !== null
  );
}
