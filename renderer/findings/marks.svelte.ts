// Findings are drawn as highlights over the text, so that its elements stay as a search has cut them.

import type { Attachment } from 'svelte/attachments';
import type { Finding, TextPart } from '../../app/protocol/findings.ts';

/** Which text an element shows, and from where on. */
export interface ShownText {
  document: number;
  part: TextPart;
  offset: number;
}

export interface SelectedPassage extends Omit<ShownText, 'offset'> {
  passage: string;
  start: number;
}

class Marks {
  /** Those of the document in the reader. */
  findings = $state.raw<Finding[]>([]);
  /** The reader turns to it, and lets go of it once it is in view. */
  sought = $state.raw<Finding | null>(null);

  /** Where the sought finding starts, if it is in this text. */
  soughtIn(document: number, part: TextPart): number | undefined {
    const place = this.sought?.document === document ? this.sought.place : null;
    return place?.part === part ? place.start : undefined;
  }
}

export const marks = new Marks();

const highlight = new Highlight();
CSS.highlights.set('finding', highlight);
// eslint-disable-next-line svelte/prefer-svelte-reactivity -- It is painted from, and no view follows it.
const shownTexts = new Map<HTMLElement, ShownText>();

/** As much of the span as the element shows. */
function rangeIn(element: HTMLElement, start: number, end: number): Range | undefined {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let range: Range | undefined;
  for (let [node, at] = [walker.nextNode(), 0]; node instanceof Text && at < end; node = walker.nextNode()) {
    if (at + node.length > start) {
      if (!range) (range = new Range()).setStart(node, Math.max(0, start - at));
      range.setEnd(node, Math.min(node.length, end - at));
    }
    at += node.length;
  }
  return range;
}

function bringIntoView(element: HTMLElement, range: Range): void {
  const scroller = element.closest('.scroller');
  if (!scroller) return;
  const { top, height } = scroller.getBoundingClientRect();
  scroller.scrollBy(0, range.getBoundingClientRect().top - top - height / 3);
}

/** For an element that holds a stretch of a text and nothing else: it shows its findings, and takes new ones. */
export function markable(shown: ShownText): Attachment<HTMLElement> {
  return (element) => {
    const { findings, sought } = marks;
    let ranges: Range[] = [];
    const erase = (): void => ranges.forEach((range) => highlight.delete(range));
    const draw = (): void => {
      erase();
      ranges = findings.flatMap(({ id, document, place }) => {
        if (document !== shown.document || place?.part !== shown.part) return [];
        const range = rangeIn(element, place.start - shown.offset, place.end - shown.offset);
        if (!range) return [];
        highlight.add(range);
        if (id === sought?.id && marks.sought) {
          marks.sought = null;
          bringIntoView(element, range);
        }
        return range;
      });
    };
    const frame = requestAnimationFrame(draw);
    const observer = new MutationObserver(draw);
    observer.observe(element, { childList: true, characterData: true, subtree: true });
    shownTexts.set(element, shown);
    return () => {
      cancelAnimationFrame(frame);
      observer.disconnect();
      erase();
      shownTexts.delete(element);
    };
  };
}

/** The part of the selection that lies in a markable text. */
export function selectedPassage(): SelectedPassage | undefined {
  const selection = getSelection();
  if (!selection?.rangeCount) return undefined;
  const selected = selection.getRangeAt(0);
  for (const [element, { document, part, offset }] of shownTexts) {
    if (!selected.intersectsNode(element)) continue;
    const lengthUpTo = (node: Node, at: number): number | undefined => {
      if (!element.contains(node)) return undefined;
      const range = new Range();
      range.setStart(element, 0);
      range.setEnd(node, at);
      return range.toString().length;
    };
    const start = lengthUpTo(selected.startContainer, selected.startOffset) ?? 0;
    const text = element.textContent.slice(start, lengthUpTo(selected.endContainer, selected.endOffset));
    const passage = text.trim();
    if (passage !== '') return { document, part, passage, start: offset + start + text.indexOf(passage) };
  }
  return undefined;
}
