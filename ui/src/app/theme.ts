import { createTheme, type CSSVariablesResolver } from '@mantine/core';

const SANS = 'system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", "Noto Sans", Arial, sans-serif';

export const theme = createTheme({
  fontFamily: SANS,
  fontFamilyMonospace: 'ui-monospace, SFMono-Regular, Menlo, Consolas, "Liberation Mono", monospace',
  headings: {
    fontFamily: SANS,
    fontWeight: '600',
    sizes: { h1: { fontSize: '1.375rem' }, h2: { fontSize: '1.0625rem' }, h3: { fontSize: '0.9375rem' } },
  },
  // prettier-ignore
  colors: {
    brand: ['#f0f3ff', '#e2e8fd', '#c5d0f9', '#a5b5f5', '#8ea2f2', '#6f86e8', '#566fdf', '#4860d8', '#3d55cf', '#2f43ab'],
    gray: ['#f8f9fb', '#f1f3f6', '#e6e9ee', '#dde1e7', '#cbd1da', '#a3abb8', '#7b8492', '#59626f', '#3a414c', '#1d222a'],
    dark: ['#e2e5ea', '#c1c6cf', '#9ca4b1', '#6c7482', '#373d48', '#2b303a', '#22262e', '#1a1d24', '#14171c', '#0f1115'],
  },
  primaryColor: 'brand',
  primaryShade: 8,
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 500 } },
    Alert: { defaultProps: { p: 'sm' }, styles: { icon: { marginInlineEnd: 8 }, body: { gap: 4 } } },
    InputWrapper: { defaultProps: { withAsterisk: false }, styles: { label: { fontSize: 13, fontWeight: 600 } } },
    ActionIcon: { defaultProps: { variant: 'subtle', color: 'gray' } },
    Modal: { defaultProps: { closeButtonProps: { 'aria-label': 'Close' } }, styles: { title: { fontWeight: 600 } } },
    Drawer: { defaultProps: { closeButtonProps: { 'aria-label': 'Close' } }, styles: { title: { fontWeight: 600 } } },
    Overlay: { styles: { root: { background: 'var(--overlay)' } } },
    Notification: { defaultProps: { closeButtonProps: { 'aria-label': 'Close' } } },
    Menu: { defaultProps: { shadow: 'md', withInitialFocusPlaceholder: false } },
    Tooltip: { defaultProps: { openDelay: 400, fz: 'xs' } },
  },
});

/** The grounds of notices and badges. Mantine's own are too loud, above all in the dark. */
const tints = (percent: number): Record<string, string> =>
  Object.fromEntries(
    ['red', 'green', 'orange', 'yellow'].map((color) => [
      `--mantine-color-${color}-light`,
      `color-mix(in srgb, var(--mantine-color-${color}-6) ${percent}%, var(--mantine-color-body))`,
    ]),
  );

/** Every colour here that is used for text reaches 4.5:1 on the page and on a sunken surface. */
export const themeVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-text': '#1d222a',
    '--mantine-color-dimmed': '#59626f',
    '--mantine-color-placeholder': '#6f7886',
    '--mantine-color-error': '#c02626',
    '--mantine-color-red-text': '#c02626',
    '--mantine-color-red-filled': '#c92a2a',
    '--mantine-color-red-light-color': '#a61e1e',
    '--mantine-color-green-text': '#1d7233',
    '--mantine-color-green-light-color': '#19622c',
    '--mantine-color-orange-text': '#a8450a',
    '--mantine-color-orange-light-color': '#963d08',
    '--mantine-color-yellow-text': '#855700',
    '--mantine-color-yellow-light-color': '#754c00',
    ...tints(13),
    '--overlay': 'rgb(29 34 42 / 40%)',
    '--surface-sunken': '#f8f9fb',
    '--surface-raised': '#ffffff',
    '--line': '#e6e9ee',
  },
  dark: {
    '--mantine-color-placeholder': '#8a92a0',
    '--mantine-color-error': '#ff8787',
    '--mantine-color-red-filled': '#c92a2a',
    ...tints(15),
    '--mantine-color-brand-light': '#2a3254',
    '--mantine-color-gray-light': '#2b303a',
    '--mantine-color-gray-light-hover': '#373d48',
    '--mantine-color-red-light-color': '#ffa8a8',
    '--mantine-color-green-light-color': '#8ce99a',
    '--mantine-color-orange-light-color': '#ffc078',
    '--mantine-color-yellow-light-color': '#ffe066',
    '--overlay': 'rgb(0 0 0 / 60%)',
    '--surface-sunken': '#14171c',
    '--surface-raised': '#22262e',
    '--line': '#2b303a',
  },
});
