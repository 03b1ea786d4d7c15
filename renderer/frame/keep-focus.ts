import { on } from 'svelte/events';
import { isTyping } from '../ui/keyboard.ts';

const OVERLAYS = 'dialog, [popover], [role=status]';
/** What takes the arrow keys on a screen. */
const LISTS = '[role=listbox][tabindex], [role=application]';

/** A control that had the focus, and where it stood. */
interface Origin {
  control: HTMLElement;
  name: string;
  /** Innermost first. */
  ancestors: HTMLElement[];
  byKeyboard: boolean;
}

const nameOf = (element: Element): string => element.ariaLabel ?? element.textContent.trim();
const isUsable = (element: Element): boolean => element.isConnected && !element.matches(':disabled');

function originOf(control: HTMLElement): Origin {
  const ancestors: HTMLElement[] = [];
  for (let parent = control.parentElement; parent; parent = parent.parentElement) ancestors.push(parent);
  return { control, name: nameOf(control), ancestors, byKeyboard: control.matches(':focus-visible') };
}

/** Never another button, which a second Enter would press; and no button after a click, since Space reads on. */
function successorOf(
  { control, name, ancestors, byKeyboard }: Origin,
  area: HTMLElement,
): HTMLElement | null {
  // Back in a field, Undo would be about what was typed, and a note would not show that it was undone.
  if (isTyping(control) && control.isConnected) return null;
  if (isUsable(control) && (byKeyboard || !control.matches('button'))) return control;
  const isRedrawn = byKeyboard && !ancestors[0].isConnected && control.matches('button');
  const twins = isRedrawn
    ? [...area.querySelectorAll('button')].filter((other) => nameOf(other) === name)
    : [];
  if (twins.length === 1 && isUsable(twins[0])) return twins[0];
  return control.isConnected ? null : area.querySelector<HTMLElement>(LISTS);
}

/**
 * An edit often removes or disables the control that made it, and the browser then drops the focus. This hands it on:
 * to the same control when that is back, else to the list nearby, else to the area around. Returns what ends it.
 */
export function keepFocus(): () => void {
  let focused: HTMLElement | undefined;
  /** The last control outside dialogs, menus and notices. */
  let origin: Origin | undefined;
  /** The area that holds the focus for want of a control. */
  let holder: HTMLElement | undefined;

  function hold(area: HTMLElement): void {
    holder = area;
    if (!area.hasAttribute('tabindex')) {
      area.tabIndex = -1;
      area.dataset.holdsFocus = '';
      const release = (): void => {
        if (document.activeElement === area) return;
        area.removeAttribute('tabindex');
        delete area.dataset.holdsFocus;
        area.removeEventListener('blur', release);
      };
      area.addEventListener('blur', release);
    }
    area.focus({ preventScroll: true });
  }

  function restore(): void {
    if (!focused || !origin || (focused !== holder && isUsable(focused))) return;
    const area = origin.ancestors.find((ancestor) => ancestor.isConnected);
    if (!area) return;
    const successor = successorOf(origin, area);
    if (successor) successor.focus({ preventScroll: true });
    else if (area !== focused) hold(area);
  }

  const observer = new MutationObserver(restore);
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled'] });
  const stops = [
    on(document, 'focusin', ({ target }) => {
      if (!(target instanceof HTMLElement)) return;
      focused = target;
      if (target === holder) return;
      holder = undefined;
      if (!target.closest(OVERLAYS)) origin = originOf(target);
    }),
    on(document, 'focusout', () => {
      const left = focused;
      // Only afterwards can a control that was left on purpose be told from one that was removed.
      queueMicrotask(() => {
        if (left && left === focused && isUsable(left) && document.activeElement !== left)
          focused = undefined;
      });
    }),
    () => observer.disconnect(),
  ];
  return () => stops.forEach((stop) => stop());
}
