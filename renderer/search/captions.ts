import type { Filter } from '../../app/protocol/filter.ts';

const captions = new WeakMap<NonNullable<Filter['documents']>, string>();

/** A filter of these documents, whose chip says what they are rather than how many. */
export function captioned(documents: Int32Array, caption: string): Filter {
  captions.set(documents, caption);
  return { documents };
}

export function captionOf({ documents }: Filter): string | undefined {
  return documents && captions.get(documents);
}
