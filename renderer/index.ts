// First, so that zod is told not to compile parsers before any schema is built.
import '../app/protocol/parameters.ts';
import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/source-serif-4/wght.css';
import './ui/tokens.css';
import './ui/base.css';
import { mount } from 'svelte';
import App from './frame/App.svelte';

mount(App, { target: document.body });
