<script lang="ts">
  import { type Screen, SCREENS } from '../../app/protocol/shell.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { capitalise } from '../ui/format.ts';
  import Icon from '../ui/Icon.svelte';
  import { arrowKeys } from '../ui/keyboard.ts';
  import Logo from '../ui/Logo.svelte';
  import { SCREEN_TABLE } from './screens.ts';

  const titles: Partial<Record<Screen, string>> = $derived({
    documents: capitalise(project.words.documents),
    people: capitalise(project.words.people.split(' ')[0]),
  });
  const offered: Partial<Record<Screen, boolean>> = $derived({
    chronology: Boolean(project.overview?.findings),
    landscape: project.kind === 'patent',
  });
</script>

<nav aria-label="Screens" {@attach arrowKeys}>
  <span class="logo"><Logo size={32} /></span>
  {#each SCREENS as screen (screen)}
    {const entry = $derived(SCREEN_TABLE[screen])}
    {#if entry && (offered[screen] !== false || screen === view.screen)}
      <button
        class={{ lower: screen === 'ledger' }}
        aria-current={screen === view.screen ? 'page' : undefined}
        onclick={() => view.show(screen)}
      >
        <Icon icon={entry.icon} size={19} />
        {titles[screen] ?? entry.title}
      </button>
    {/if}
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    grid-row: 1 / -1;
    gap: 2px;
    padding: 0 5px 8px;
    overflow: hidden auto;
  }
  .logo {
    display: grid;
    flex: 0 0 47px;
    place-items: center;
  }
  button {
    display: grid;
    flex: 0 1 54px;
    place-content: center;
    justify-items: center;
    gap: 3px;
    border-radius: 8px;
    color: var(--muted);
    font-size: var(--text-tiny);
    font-weight: 500;
  }
  button:hover {
    background: var(--hover);
    color: var(--ink);
  }
  button[aria-current] {
    background: var(--raised);
    box-shadow:
      0 0 0 1px var(--line),
      var(--shadow-small);
    color: var(--accent);
  }
  .lower {
    margin-top: auto;
  }
</style>
