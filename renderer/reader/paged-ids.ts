import { SvelteMap } from 'svelte/reactivity';
import type { Filter, Order } from '../../app/protocol/filter.ts';
import { call } from '../state/bridge.svelte.ts';

const PAGE_LENGTH = 5000;

interface Source {
  filter: Filter;
  order: Order;
}

/** The ids of a list of any length, of which the window holds only the pages that were looked at. */
export class PagedIds {
  readonly length: number;
  readonly #pageLength: number;
  readonly #pages = new SvelteMap<number, Int32Array>();
  readonly #source?: Source;

  /** With no source, `first` is the whole list. */
  constructor(first: Int32Array, source?: Source & { total: number }) {
    this.length = source?.total ?? first.length;
    this.#pageLength = Math.max(1, first.length);
    this.#pages.set(0, first);
    if (source && source.total > first.length) this.#source = { filter: source.filter, order: source.order };
  }

  static async find(source: Source): Promise<PagedIds> {
    const { ids, total } = await call('documents.page', { ...source, end: PAGE_LENGTH });
    return new PagedIds(ids, { ...source, total });
  }

  /** Undefined until its page has come. */
  at(index: number): number | undefined {
    return this.#pages.get(Math.floor(index / this.#pageLength))?.[index % this.#pageLength];
  }

  /** Among the pages that have come. */
  indexOf(id: number): number {
    for (const [page, ids] of this.#pages)
      if (ids.includes(id)) return page * this.#pageLength + ids.indexOf(id);
    return -1;
  }

  /** Fetches the page that holds this index. */
  async load(index: number): Promise<void> {
    const page = Math.floor(index / this.#pageLength);
    if (!this.#source || this.#pages.has(page)) return;
    const start = page * this.#pageLength;
    const { ids } = await call('documents.page', { ...this.#source, start, end: start + this.#pageLength });
    this.#pages.set(page, ids);
  }

  /** Fetches the page that holds this document, if the list has it. */
  async locate(id: number): Promise<void> {
    if (!this.#source || this.indexOf(id) >= 0) return;
    const index = await call('documents.position', { ...this.#source, id });
    if (index >= 0) await this.load(index);
  }

  /** Gives a stretch to `use`, and at once where the first page has it. */
  async withSlice(start: number, end: number, use: (ids: Int32Array) => void): Promise<void> {
    if (this.#source && end > this.#pageLength)
      use((await call('documents.page', { ...this.#source, start, end })).ids);
    else use(this.#pages.get(0)?.slice(start, end) ?? new Int32Array());
  }
}
