// One CodeMirror view that shows any of several files. Each file keeps its own caret and undo history.

import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap, closeCompletion, completionStatus, selectedCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, Prec } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { luaCompletions, luaHover } from "./completion.js";
import { highlighting, languageOf, lua } from "./languages.js";
import { theme } from "./theme.js";

/**
 * @typedef {object} EditorOptions
 * @property {import("./api.js").Api} api
 * @property {(file: string) => string[]} modulesOf The names that `require` takes in a file.
 * @property {(text: string) => void} onChange Called when the user changes the file on screen.
 * @property {() => void} onSave Called for Ctrl+S.
 * @property {() => void} onEscape Called for an Esc that has nothing in the editor to close.
 */

/**
 * @param {HTMLElement} host
 * @param {EditorOptions} options
 */
export function createEditor(host, options) {
  // The page's content security policy forbids new `<style>` elements. In a shadow root, CodeMirror
  // uses a constructed style sheet instead.
  const root = host.attachShadow({ mode: "open" });
  const view = new EditorView({ root, parent: root });
  /** @type {Map<string, { state: EditorState, scroll: ReturnType<EditorView["scrollSnapshot"]> }>} The files that are not on screen. */
  const others = new Map();
  let shown = "";
  const revealCaret = () => view.hasFocus && view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head) });
  // A phone's keyboard makes the editor shorter.
  new ResizeObserver(revealCaret).observe(host);

  return {
    /**
     * Shows a file. If `text` is not what the editor last had for it, the file was changed elsewhere
     * or is another game's, so its undo history is dropped.
     * @param {string} name
     * @param {string} text
     */
    show(name, text) {
      if (name === shown && view.state.doc.toString() === text) return;
      others.set(shown, { state: view.state, scroll: view.scrollSnapshot() });
      const known = others.get(name);
      shown = name;
      if (known?.state.doc.toString() === text) {
        view.setState(known.state);
        view.dispatch({ effects: known.scroll });
      } else {
        const anchor = Math.min(known?.state.selection.main.head ?? 0, text.length);
        view.setState(EditorState.create({ doc: text, selection: { anchor }, extensions: extensions(name, () => shown, options) }));
        view.dispatch({ effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      }
    },

    /**
     * Keeps the history of the file on screen under its new name.
     * @param {string} name
     */
    rename(name) {
      shown = name;
    },

    /** @param {PaneProblem[]} problems Those of the file on screen. */
    underline(problems) {
      const diagnostics = problems.map((problem) => ({
        ...rangeOf(view.state, problem),
        severity: /** @type {"error" | "warning"} */ (problem.is_error ? "error" : "warning"),
        message: [problem.message, ...problem.notes].join("\n"),
      }));
      view.dispatch(setDiagnostics(view.state, diagnostics));
    },

    /** @param {PaneProblem} problem */
    select(problem) {
      const { from, to } = rangeOf(view.state, problem);
      view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
      view.focus();
    },

    focus: () => view.focus(),
  };
}

/**
 * @param {string} name
 * @param {() => string} currentName The file may be renamed later.
 * @param {EditorOptions} options
 * @returns {import("@codemirror/state").Extension}
 */
function extensions(name, currentName, { api, modulesOf, onChange, onSave, onEscape }) {
  const language = languageOf(name);
  const handled = (/** @type {() => void} */ action) => () => {
    action();
    return true;
  };
  const completions = language === lua ? [luaCompletions(api, () => modulesOf(currentName()))] : [];
  return [
    language,
    Prec.highest(keymap.of([{ key: "Enter", run: dropNeedlessCompletion }, { key: "Escape", run: dropNeedlessCompletion }])),
    // Every file has this extension, because its timers may fire after a change to another file.
    autocompletion({ override: completions, icons: false }),
    language === lua ? luaHover(api) : [],
    EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
    indentUnit.of(language === lua ? "  " : "    "),
    theme,
    syntaxHighlighting(highlighting),
    lineNumbers(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    history(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    search({ top: true }),
    keymap.of([{ key: "Tab", run: acceptCompletion }, { key: "Mod-s", run: handled(onSave), scope: "editor search-panel" }]),
    keymap.of([...closeBracketsKeymap, ...searchKeymap, ...historyKeymap, indentWithTab]),
    // The default keys would use the first Esc to drop the selection.
    Prec.low(keymap.of([{ key: "Escape", run: handled(onEscape) }, ...defaultKeymap])),
    EditorView.contentAttributes.of({ "aria-label": "Source" }),
    EditorView.scrollMargins.of(() => ({ bottom: 24 })),
    EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
  ];
}

/**
 * Closes a completion that has nothing to add, or is not on screen yet. The key then does what it
 * usually does, so `end` and Enter start a new line.
 * @param {EditorView} view
 */
function dropNeedlessCompletion(view) {
  const { state } = view;
  const caret = state.selection.main.head;
  const typed = state.sliceDoc(state.wordAt(caret)?.from ?? caret, caret);
  const chosen = selectedCompletion(state);
  if (completionStatus(state) === "pending" || (chosen?.label === typed && !chosen.apply)) closeCompletion(view);
  return false;
}

/**
 * Replaces the selection with typed text. If that were left to Chromium, it would add inline styles,
 * which the content security policy refuses.
 * @param {InputEvent} event
 * @param {EditorView} view
 */
function typeOverSelection({ inputType, data: text }, view) {
  const { from, to, empty } = view.state.selection.main;
  if (inputType !== "insertText" || text === null || empty) return false;
  const insert = () => view.state.update(view.state.replaceSelection(text), { userEvent: "input.type", scrollIntoView: true });
  // An extension may take the text instead, as a bracket that goes around the selection.
  const isTaken = view.state.facet(EditorView.inputHandler).some((handler) => handler(view, from, to, text, insert));
  if (!isTaken) view.dispatch(insert());
  return true;
}

/**
 * Returns the text to underline for a problem: the word at its column, or else the first word that
 * its message quotes and its line has, or else the whole line.
 * @param {EditorState} state
 * @param {PaneProblem} problem
 */
function rangeOf(state, { line: number, column, message }) {
  const line = state.doc.line(Math.min(Math.max(number ?? 1, 1), state.doc.lines));
  if (column) {
    const at = line.from + Array.from(line.text).slice(0, column - 1).join("").length;
    const word = state.wordAt(at);
    // In a level's map, a column is one cell.
    const isWordStart = word?.from === at;
    return { from: at, to: isWordStart ? word.to : Math.min(at + 1, line.to) };
  }
  for (const [, quoted = ""] of message.matchAll(/[`']([^`']+)[`']/g)) {
    const index = line.text.indexOf(quoted);
    const isUnique = index >= 0 && index === line.text.lastIndexOf(quoted);
    if (isUnique) return { from: line.from + index, to: line.from + index + quoted.length };
  }
  return { from: line.to - line.text.trimStart().length, to: line.to };
}
