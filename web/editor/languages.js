// Highlighting and indenting for Lua and RON.

import { HighlightStyle, StreamLanguage } from "@codemirror/language";
import { lua as luaMode } from "@codemirror/legacy-modes/mode/lua";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
import { tags } from "@lezer/highlight";

export const lua = StreamLanguage.define(luaMode);

export const ron = StreamLanguage.define(
  simpleMode({
    start: [
      { regex: /\/\/.*/, token: "comment" },
      { regex: /\/\*/, token: "comment", next: "comment" },
      { regex: /r(#*)".*?"\1|"(?:[^\\]|\\.)*?(?:"|$)/, token: "string" },
      { regex: /(?:true|false)\b/, token: "atom" },
      { regex: /[-+]?\d[\w.]*/, token: "number" },
      { regex: /[A-Z]\w*/, token: "keyword" },
      { regex: /\w+(?=\s*:)/, token: "propertyName" },
      { regex: /\w+/, token: null },
      { regex: /[([{]/, indent: true },
      { regex: /[)\]}]/, dedent: true },
    ],
    comment: [
      { regex: /.*?\*\//, token: "comment", next: "start" },
      { regex: /.*/, token: "comment" },
    ],
    languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*[)\]}]$/ },
  }),
);

/** @param {string} fileName */
export const languageOf = (fileName) => (/\.ron$/i.test(fileName) ? ron : lua);

/** Each kind of token, and its colour among those that `page.css` defines for both themes. */
export const TOKEN_COLORS = [
  { tag: tags.keyword, color: "var(--code-keyword)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: [tags.number, tags.atom], color: "var(--code-number)" },
  { tag: [tags.standard(tags.variableName), tags.propertyName], color: "var(--code-name)" },
  { tag: tags.comment, color: "var(--muted)" },
];

export const highlighting = HighlightStyle.define(TOKEN_COLORS);
