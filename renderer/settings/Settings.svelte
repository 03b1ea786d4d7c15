<script lang="ts">
  import { runJob } from '../state/bridge.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { shell } from '../state/shell.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Facts from '../ui/Facts.svelte';
  import Page from '../ui/Page.svelte';
  import Section from '../ui/Section.svelte';
  import Segments from '../ui/Segments.svelte';
  import ReviewerName from '../work/ReviewerName.svelte';
  import Backends from './Backends.svelte';
  import TimeZone from './TimeZone.svelte';
  import { project } from '../state/project.svelte.ts';

  const THEMES = [
    { value: 'system', label: 'As the system' },
    { value: 'light', label: 'Light' },
    { value: 'dark', label: 'Dark' },
  ] as const;

  const installation = query([], () => runJob('installation', {}));
</script>

<Page title="Settings">
  <Section title="Appearance">
    <div class="row">
      <Segments
        label="Theme"
        options={THEMES}
        bind:value={() => shell.state?.preferences.theme ?? 'system', (theme) => void shell.prefer({ theme })}
      />
    </div>
  </Section>
  {#if project.overview}<TimeZone />{/if}
  <ReviewerName />
  <Backends />
  <Section title="Privacy">
    <p>
      Skein never uses the network. A project is one file that only you can read, but it is not encrypted:
      keep it on an encrypted disk.
    </p>
  </Section>
  <Section title="About">
    <Answer to={installation}>
      {#snippet children({ version, platform, kernels, sqlite })}
        <Facts
          facts={[
            ['Version', `Skein ${version} on ${platform}`],
            ['Clustering', kernels],
            ['Store', `SQLite ${sqlite}`],
            ...(shell.project === null ? [] : [['Project', shell.project] as [string, string]]),
          ]}
        />
      {/snippet}
    </Answer>
  </Section>
</Page>
