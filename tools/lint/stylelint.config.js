import { browserslist } from "./browsers.js";

// A browser that lacks one of these looks a little plainer, and works the same.
const NICE_TO_HAVE = [
  "at-rules.media.forced-colors",
  "at-rules.page",
  "at-rules.page.size",
  "properties.-webkit-tap-highlight-color",
  "properties.accent-color",
  "properties.appearance",
  "properties.color-scheme",
  "properties.color-scheme.only_dark",
  "properties.color-scheme.only_light",
  "properties.forced-color-adjust",
  "properties.overscroll-behavior",
  "properties.print-color-adjust",
  "properties.scrollbar-width",
  "properties.text-size-adjust",
  "selectors.-moz-progress-bar",
  "selectors.-webkit-progress-bar",
  "selectors.-webkit-progress-value",
  "selectors.focus-visible",
];

export default {
  plugins: ["stylelint-browser-compat"],
  reportDescriptionlessDisables: true,
  reportNeedlessDisables: true,
  rules: {
    "plugin/browser-compat": [true, { browserslist, allow: { features: NICE_TO_HAVE, partialImplementation: true } }],
    // What that rule does not look at.
    "unit-disallowed-list": ["/^([dsl]v(h|w|i|b|min|max)|cq\\w+|r?lh)$/"],
    "function-disallowed-list": ["color-mix", "light-dark", "oklch", "oklab", "lab", "lch"],
    "declaration-property-value-disallowed-list": { content: ["/[\"')] \\/ /"], "overflow-wrap": ["anywhere"] },
    "max-nesting-depth": 0,
  },
};
