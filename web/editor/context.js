// Works out from the text before the caret what a name there refers to. Code that is being typed
// seldom parses, so this looks only at brackets and at the names before them.

/** @import { Api, Field } from "./api.js" */

/** Only this many characters before the caret are read. */
const LOOK_BACK = 20_000;
const COMMENT_OR_STRING = /--\[(=*)\[[^]*?(?:\]\1\]|$)|--.*|\[(=*)\[[^]*?(?:\]\2\]|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;

/**
 * Returns the code before a position, with each comment taken out and each string emptied.
 * @param {import("@codemirror/state").EditorState} state
 * @param {number} position
 */
export function codeBefore(state, position) {
  const text = state.sliceDoc(state.doc.lineAt(Math.max(0, position - LOOK_BACK)).from, position);
  return text.replace(COMMENT_OR_STRING, (found) => (found.startsWith("--") ? " " : '""'));
}

/**
 * Returns the fields of the event that a variable holds. Outside a hook, as in a helper function,
 * `e` may be any event.
 * @param {Api} api
 * @param {string} code What precedes the variable.
 * @param {string} variable
 * @returns {Field[]}
 */
export function eventFields(api, code, variable) {
  const header = new RegExp(`(?:function\\s+([\\w.:]+)|(\\w+)\\s*=\\s*function)\\s*\\(\\s*${variable}\\s*[,)]`, "g");
  const [, declared, assigned] = Array.from(code.matchAll(header)).at(-1) ?? [];
  const fieldsOfHook = (/** @type {import("./api.js").Entry} */ hook) => api.fieldsOf(hook.parameters[0]?.type ?? "");
  const hook = api.entries.get(declared ?? assigned ?? "");
  if (hook?.kind === "hook") return fieldsOfHook(hook);
  if (variable !== "e") return [];
  const all = Array.from(api.entries.values()).filter(({ kind }) => kind === "hook").flatMap(fieldsOfHook);
  return all.filter((field, index) => all.findIndex(({ name }) => name === field.name) === index);
}

/**
 * Finds the innermost bracket that is still open at the end of `code`.
 * @param {string} code
 * @returns {{ bracket: string, before: string, commas: number } | undefined} The bracket, the code
 *   before it, and how many commas of its own follow it.
 */
function openBracket(code) {
  let depth = 0;
  let commas = 0;
  for (let index = code.length - 1; index >= 0; index--) {
    const character = code.charAt(index);
    if (")}]".includes(character)) depth += 1;
    else if (character === "," && depth === 0) commas += 1;
    else if ("({[".includes(character) && depth-- === 0) return { bracket: character, before: code.slice(0, index), commas };
  }
  return undefined;
}

/**
 * Returns the type of the value that belongs at the end of `code`, or "" if that is not known.
 * @param {Api} api
 * @param {string} code
 * @returns {string}
 */
export function expectedType(api, code) {
  const typeOf = (/** @type {Field[]} */ fields, /** @type {string} */ name) => fields.find((field) => field.name === name)?.type;
  const [, variable, member = ""] = code.match(/(\w+)\.(\w+)\s*[=~]?=\s*$/) ?? [];
  if (variable) return typeOf([...eventFields(api, code, variable), ...api.fieldsOf(api.entries.get(variable)?.type ?? "")], member) ?? "";
  const assigned = code.match(/(\w+)\s*=\s*$/)?.[1];
  if (assigned) {
    const table = tableType(api, code);
    // In a `table<string, Value>`, any key holds a `Value`.
    const value = table.match(/^table<\w+, (.*)>/)?.[1];
    return value ?? typeOf(api.fieldsOf(table), assigned) ?? api.entries.get(assigned)?.type ?? "";
  }
  const parameter = (/** @type {string} */ before, /** @type {number} */ index) =>
    api.entries.get(before.match(/([\w.]+)\s*$/)?.[1] ?? "")?.parameters[index]?.type;
  const open = openBracket(code);
  // A call with one table or string needs no parentheses.
  return parameter(code, 0) ?? (open?.bracket === "(" ? parameter(open.before, open.commas) : undefined) ?? "";
}

/**
 * Returns the type of the table constructor that is open at the end of `code`, or "".
 * @param {Api} api
 * @param {string} code
 * @returns {string}
 */
export function tableType(api, code) {
  const open = openBracket(code);
  return open?.bracket === "{" ? expectedType(api, open.before) : "";
}
