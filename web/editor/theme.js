// The editor's look. Its colours are those that `page.css` defines for both themes.

import { EditorView } from "@codemirror/view";

/** @param {number} percent */
const accent = (percent) => `color-mix(in srgb, var(--accent) ${percent}%, transparent)`;

export const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)", color: "var(--text)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "ui-monospace, monospace", lineHeight: "1.5", overscrollBehavior: "contain" },
  ".cm-content": { caretColor: "var(--accent)" },
  ".cm-gutters": { border: "none", background: "var(--field)", color: "var(--muted)" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "transparent" },
  "&.cm-focused .cm-activeLine, &.cm-focused .cm-activeLineGutter": { background: accent(9) },
  "&.cm-focused .cm-matchingBracket, .cm-searchMatch": { background: accent(30) },
  ".cm-searchMatch.cm-searchMatch-selected": { background: accent(55) },
  ".cm-panels, .cm-tooltip": { background: "var(--panel)", color: "var(--text)", border: "1px solid var(--raised)" },
  ".cm-tooltip": { maxWidth: "min(420px, 92vw)", borderRadius: "6px" },
  ".cm-textfield, .cm-button": { background: "var(--raised)", color: "inherit", border: "none", borderRadius: "5px", fontSize: "100%" },
  ".cm-panel.cm-search [name=close]": { color: "inherit", fontSize: "20px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": { background: "var(--accent)", color: "var(--field)" },
  ".cm-lintRange": { backgroundImage: "none", paddingBottom: "0", textUnderlineOffset: "3px", textDecorationSkipInk: "none" },
  ".cm-lintRange-error": { textDecoration: "underline wavy var(--danger)" },
  ".cm-lintRange-warning": { textDecoration: "underline wavy var(--warning)" },
  ".cm-tooltip-hover .api-help": { padding: "4px 8px" },
  ".api-help p": { margin: "4px 0 0" },
});
