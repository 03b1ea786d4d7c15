<script lang="ts">
  import Columns from '../ui/Columns.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { ALT } from '../ui/keyboard.ts';
  import Section from '../ui/Section.svelte';

  const { onclose }: { onclose: () => void } = $props();

  const IS_MAC = navigator.userAgent.includes('Mac');
  const COMMAND = IS_MAC ? '⌘' : 'Ctrl';

  const GROUPS: Record<string, [action: string, ...keys: string[]][]> = {
    Anywhere: [
      ['Search', COMMAND, 'F'],
      ['Go to a screen', COMMAND, '0…9'],
      IS_MAC ? ['Back, forward', COMMAND, '[', ']'] : ['Back, forward', 'Alt', '←', '→'],
      ['Undo', COMMAND, 'Z'],
      ['Redo', COMMAND, 'Shift', 'Z'],
      ['Import files', COMMAND, 'I'],
      ['Find clusters again', COMMAND, 'R'],
      ['Export', COMMAND, 'E'],
      ['Close the reader, then clear the selection', 'Esc'],
    ],
    'In a list': [
      ['Read the next or the previous', '↓', '↑'],
      ['Select or deselect', 'Space'],
      ['Select as you move', 'Shift', '↓', '↑'],
      ['Select all', COMMAND, 'A'],
    ],
    'In the reader': [
      ['Find or make a tag', 'T'],
      ['Give a tag, or take it away', ALT, '1…9'],
      ['Write a note', 'W'],
      ['Make a finding of the selected passage', 'F'],
    ],
    'On the map': [
      ['Move', '←', '↑', '↓', '→'],
      ['Zoom in, zoom out, show all', '+', '−', '0'],
      ['Go to the next or the previous cluster', 'N', 'P'],
      ['Zoom to what is chosen', 'Enter'],
    ],
    'In Review': [
      ['Give a label, and go on', '1…9'],
      ['Accept the prediction', 'A'],
      ['Take the label away', '0'],
      ['Make a new label', 'N'],
      ['Go to the next or the previous', 'J', 'K'],
      ['Read on', 'Space'],
      ['Select, to label several at once', 'X'],
    ],
  };
</script>

<Dialog title="Keyboard shortcuts" width={820} {onclose}>
  <Columns>
    {#each Object.entries(GROUPS) as [title, shortcuts] (title)}
      <Section {title}>
        {#each shortcuts as [action, ...keys] (action)}
          <p class="row">
            <span class="grow">{action}</span>
            {#each keys as key (key)}<kbd>{key}</kbd>{/each}
          </p>
        {/each}
      </Section>
    {/each}
  </Columns>
</Dialog>
