// Reads the Lua API from the definitions that Moonsnake writes for the Lua language server. The
// editor therefore knows exactly what a desktop editor does.

/**
 * @typedef {object} Field A field of a table, or a parameter or result of a function.
 * @property {string} name
 * @property {string} type In the language server's notation.
 * @property {string} about
 *
 * @typedef {object} Entry A function, a hook or another global.
 * @property {string} name With its table, as in `snake.head`.
 * @property {"function" | "hook" | "variable"} kind
 * @property {string} signature
 * @property {string} about
 * @property {Field[]} parameters
 * @property {string} type That of a variable.
 *
 * @typedef {object} Api
 * @property {Map<string, Entry>} entries By name.
 * @property {(type: string) => Field[]} fieldsOf The fields of each class that a type mentions.
 * @property {(type: string) => string[]} stringsOf The strings that a type allows by name.
 */

/**
 * @param {string} definitions
 * @returns {Api}
 */
export function readApi(definitions) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  /** @type {Map<string, { parents: string, fields: Field[] }>} */
  const classes = new Map();
  /** @type {Map<string, string>} */
  const aliases = new Map();
  for (const block of definitions.split("\n\n")) {
    for (const [, name = "", type = ""] of block.matchAll(/^---@alias (\w+) (.*)/gm)) aliases.set(name, type);
    const [, className, parents = ""] = block.match(/^---@class (?:\(exact\) )?(\w+)(?:: (.*))?/m) ?? [];
    if (className) classes.set(className, { parents, fields: annotations(block, "field") });
    const entry = readEntry(block);
    if (entry) entries.set(entry.name, entry);
  }
  const namesIn = (/** @type {string} */ type) => type.replace(/"[^"]*"/g, "").match(/\w+/g) ?? [];
  /** @type {Api["fieldsOf"]} */
  const fieldsOf = (type) =>
    namesIn(type).flatMap((name) => {
      const found = classes.get(name);
      return found ? [...found.fields, ...fieldsOf(found.parents)] : [];
    });
  /** @type {Api["stringsOf"]} */
  const stringsOf = (type) => {
    const expanded = [type, ...namesIn(type).map((name) => aliases.get(name) ?? "")].join("|");
    return Array.from(expanded.matchAll(/"([^"]*)"/g), ([, text = ""]) => text);
  };
  return { entries, fieldsOf, stringsOf };
}

/**
 * Reads the lines of the form `---@tag name type about`.
 * @param {string} block
 * @param {"field" | "param"} tag
 * @returns {Field[]}
 */
function annotations(block, tag) {
  // A type has no space in it, except after a comma.
  const lines = block.matchAll(new RegExp(`^---@${tag} (\\w+\\??) ((?:, |\\S)+) ?(.*)`, "gm"));
  return Array.from(lines, ([, name = "", type = "", about = ""]) => {
    return { name: name.replace("?", ""), type: name.endsWith("?") ? `${type}?` : type, about };
  });
}

/**
 * @param {string} block One declaration, with the comments above it.
 * @returns {Entry | undefined}
 */
function readEntry(block) {
  const about = Array.from(block.matchAll(/^---(?!@)(.*)/gm), ([, line]) => line).join(" ");
  const functionName = block.match(/^function ([\w.]+)/m)?.[1];
  if (functionName) {
    const parameters = annotations(block, "param");
    const results = Array.from(block.matchAll(/^---@return (\S+) ?(.*)/gm), ([, type, name]) => (name ? `${name}: ${type}` : type));
    const typed = parameters.map(({ name, type }) => `${name}: ${type}`);
    const signature = `${functionName}(${typed.join(", ")})${results.length > 0 ? ` \u2192 ${results.join(", ")}` : ""}`;
    return { name: functionName, kind: "function", signature, about, parameters, type: "function" };
  }
  const [, name, value] = block.match(/^([\w.]+) = (.*)/m) ?? [];
  if (!name) return undefined;
  const type = block.match(/^---@type (.*)/m)?.[1] ?? "";
  const [, list] = type.match(/^fun\((.*?)\)/) ?? [];
  if (list === undefined) {
    return { name, kind: "variable", signature: name, about, parameters: [], type: type || (value === "{}" ? "table" : "") };
  }
  const parameters = Array.from(list.matchAll(/(\w+): ([^,]+)/g), ([, name = "", type = ""]) => ({ name, type, about: "" }));
  // Of the globals that are declared by their type, a script calls `require` and defines the rest.
  const kind = name === "require" ? "function" : "hook";
  return { name, kind, signature: name + type.slice("fun".length), about, parameters, type };
}
