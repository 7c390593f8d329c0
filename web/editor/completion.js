// Completion and help on hover, for Lua.

import { completeAnyWord, snippetCompletion } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { hoverTooltip } from "@codemirror/view";
import { codeBefore, eventFields, expectedType, tableType } from "./context.js";

/** @import { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete" */
/** @import { Api, Entry, Field } from "./api.js" */

const KEYWORDS = "and break do else elseif end false for function goto if in local nil not or repeat return then true until while";
/** What the sandbox has of Lua's own library. The globals are under "". */
const STANDARD_LIBRARY = new Map([
  ["", "assert coroutine error getmetatable ipairs math next pairs pcall print select setmetatable string table tonumber tostring type"],
  ["math", "abs atan ceil cos exp floor fmod huge log max min pi random sin sqrt tan tointeger type"],
  ["string", "byte char find format gmatch gsub len lower match rep reverse sub upper"],
  ["table", "concat insert move pack remove sort unpack"],
  ["coroutine", "create resume status wrap yield"],
]);

/** @type {(words: string | undefined, type: string) => Completion[]} */
const plainOptions = (words, type) => (words?.split(" ") ?? []).map((label) => ({ label, type, boost: -1 }));

/**
 * @param {string} signature
 * @param {string} about
 */
function helpElement(signature, about) {
  const help = Object.assign(document.createElement("div"), { className: "api-help" });
  help.append(Object.assign(document.createElement("code"), { textContent: signature }));
  if (about) help.append(Object.assign(document.createElement("p"), { textContent: about.replaceAll("`", "") }));
  return help;
}

/** @type {(field: Field) => Completion} */
const fieldOption = ({ name, type, about }) => ({ label: name, type: "property", info: () => helpElement(`${name}: ${type}`, about) });

/**
 * @param {Entry} entry
 * @param {string} code The code before the word that is being completed.
 * @param {string} next The character after it.
 * @returns {Completion}
 */
function entryOption({ name, kind, signature, about, parameters }, code, next) {
  const label = name.slice(name.indexOf(".") + 1);
  const option = { label, type: kind === "variable" ? "variable" : "function", info: () => helpElement(signature, about) };
  if (kind === "variable" || /[\w({]/.test(next)) return option;
  if (kind === "function") return snippetCompletion(parameters.length > 0 ? `${label}(\${})` : `${label}()`, option);
  const keyword = /function\s+$/.test(code) ? "" : "function ";
  return snippetCompletion(`${keyword}${label}(${parameters.map((it) => it.name).join(", ")})\n\t\${}\nend`, option);
}

/**
 * Returns the source of completions for one file.
 * @param {Api} api
 * @param {() => string[]} modules The names that `require` takes in that file.
 * @returns {(context: CompletionContext) => Promise<CompletionResult | null>}
 */
export function luaCompletions(api, modules) {
  return async (context) => {
    const { state, pos } = context;
    const token = syntaxTree(state).resolveInner(pos, -1);
    if (token.name === "comment") return null;
    if (token.name === "string") return completeString(api, modules, context, token.from);
    const from = context.matchBefore(/\w*/)?.from ?? pos;
    const code = codeBefore(state, from);
    // `..` joins strings, and `1.` begins a number.
    const owner = code.match(/([A-Za-z_]\w*)\.$/)?.[1];
    if (/^\d/.test(state.sliceDoc(from, pos)) || (from === pos && !owner && !context.explicit)) return null;
    const entriesOf = (/** @type {string} */ table) =>
      Array.from(api.entries.values())
        .filter(({ name }) => name.slice(0, Math.max(0, name.indexOf("."))) === table)
        .map((entry) => entryOption(entry, code, state.sliceDoc(pos, pos + 1)));

    let options;
    if (owner) {
      const fields = [...eventFields(api, code, owner), ...api.fieldsOf(api.entries.get(owner)?.type ?? "")];
      options = [...entriesOf(owner), ...fields.map(fieldOption), ...plainOptions(STANDARD_LIBRARY.get(owner), "function")];
    } else {
      const keys = /[{,;]\s*$/.test(code) ? api.fieldsOf(tableType(api, code)) : [];
      options = keys.map((field) => /** @type {Completion} */ ({ ...fieldOption(field), apply: `${field.name} = ` }));
      if (keys.length === 0) {
        options = [...entriesOf(""), ...plainOptions(KEYWORDS, "keyword"), ...plainOptions(STANDARD_LIBRARY.get(""), "function")];
        options.push(...(await wordsInFile(context)));
      }
    }
    if (options.length === 0 && from < pos) options = await wordsInFile(context);
    const unique = options.filter(({ label }, index) => options.findIndex((other) => other.label === label) === index);
    return { from, options: unique, validFor: /^\w*$/ };
  };
}

/**
 * @param {CompletionContext} context
 * @returns {Promise<Completion[]>}
 */
async function wordsInFile(context) {
  const words = (await completeAnyWord(context))?.options ?? [];
  return words.filter(({ label }) => /^[A-Za-z_]\w\w/.test(label)).map(({ label }) => ({ label, type: "text", boost: -2 }));
}

/**
 * Offers a module's name in `require`, and a direction, a colour or the like wherever one belongs.
 * @param {Api} api
 * @param {() => string[]} modules
 * @param {CompletionContext} context
 * @param {number} quote The position of the string's opening quote.
 * @returns {CompletionResult | null}
 */
function completeString(api, modules, { state, pos }, quote) {
  const isOpen = /^["'][\w.]*$/.test(state.sliceDoc(quote, pos));
  if (!isOpen) return null;
  const code = codeBefore(state, quote);
  const texts = /\brequire\s*\(?\s*$/.test(code) ? modules() : api.stringsOf(expectedType(api, code));
  return { from: quote + 1, options: texts.map((label) => ({ label, type: "constant" })), validFor: /^[\w.]*$/ };
}

/**
 * Shows the signature and the description of the API's name under the pointer.
 * @param {Api} api
 */
export function luaHover(api) {
  return hoverTooltip(({ state }, position) => {
    const word = state.wordAt(position);
    if (!word || ["comment", "string"].includes(syntaxTree(state).resolveInner(word.from, 1).name)) return null;
    const name = state.sliceDoc(word.from, word.to);
    const code = codeBefore(state, word.from);
    const owner = code.match(/(\w+)\.$/)?.[1];
    const fields = owner ? eventFields(api, code, owner) : api.fieldsOf(tableType(api, code));
    const field = fields.find((field) => field.name === name);
    const entry = api.entries.get(owner ? `${owner}.${name}` : name);
    const help = field ? { signature: `${name}: ${field.type}`, about: field.about } : entry;
    if (!help) return null;
    return { pos: word.from, end: word.to, above: true, create: () => ({ dom: helpElement(help.signature, help.about) }) };
  });
}
