// Turns a page of the manual, or the source of a built-in mod, into elements to read.

import { highlightCode, tagHighlighter } from "@lezer/highlight";
import { Marked } from "marked";
import { languageOf, TOKEN_COLORS } from "./languages.js";

// The "class" that this gives each token is its colour.
const colors = tagHighlighter(TOKEN_COLORS.map(({ tag, color }) => ({ tag, class: color })));
// The page has neither the manual's pictures nor a network to fetch them from.
const markdown = new Marked({ renderer: { image: () => "", html: () => "" } });

/**
 * @param {string} fileName Its ending chooses the language.
 * @param {string} text
 * @returns {HTMLPreElement}
 */
export function renderCode(fileName, text) {
  const pre = document.createElement("pre");
  /** @type {(token: string, color: string) => void} */
  const addToken = (token, color) => {
    const span = Object.assign(document.createElement("span"), { textContent: token });
    span.style.color = color;
    pre.append(color ? span : token);
  };
  highlightCode(text, languageOf(fileName).parser.parse(text), colors, addToken, () => pre.append("\n"));
  return pre;
}

/**
 * @param {string} text The Markdown of one of Moonsnake's own pages, never a mod's text.
 * @param {(page: string, anchor: string) => (() => void) | undefined} follow Returns what a click on
 *   a link does, or nothing if its page is not here. An empty `page` is this one.
 * @returns {HTMLElement} Each heading has its anchor in `data-anchor`.
 */
export function renderManual(text, follow) {
  const article = document.createElement("article");
  article.innerHTML = markdown.parse(text, { async: false });
  for (const heading of article.querySelectorAll("h1, h2, h3, h4")) {
    const words = heading.textContent.toLowerCase().replace(/[^\w -]/g, "");
    heading.setAttribute("data-anchor", words.replaceAll(" ", "-"));
  }
  for (const code of article.querySelectorAll("pre > code.language-lua, pre > code.language-ron")) {
    code.parentElement?.replaceWith(renderCode(code.className.replace("language-", "."), code.textContent));
  }
  for (const link of article.querySelectorAll("a")) {
    const [page = "", anchor = ""] = (link.getAttribute("href") ?? "").split("#");
    const open = follow(page, anchor);
    if (!open) {
      link.replaceWith(...link.childNodes);
      continue;
    }
    link.onclick = (event) => {
      event.preventDefault();
      open();
    };
  }
  return article;
}
