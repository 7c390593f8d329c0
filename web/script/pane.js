// The pane in which the game's level and Lua are edited.

/** How long after the last key an edit is saved. */
const TYPING_PAUSE_MS = 300;

/** @param {Send} send */
function makePane(send) {
  const [pane, tabs, lines] = [element("section", "pane"), element("nav", "tabs"), element("pre", "lines")];
  const [toggle, complaint] = [element("button", "mod"), element("button", "problem")];
  const [source, keep] = [element("textarea", "source"), element("button", "keep")];
  /** @type {Map<string, string>} */
  let files = new Map();
  /** @type {State["problem"]} */
  let problem = null;
  let [name, timer, isSaved] = ["", 0, true];

  const save = () => {
    clearTimeout(timer);
    if (!isSaved) send({ type: "Edit", file: name }, new TextEncoder().encode(source.value));
    isSaved = true;
  };
  const numberLines = () => {
    const numbers = source.value.split("\n").map((_, at) => `${at + 1}\n`);
    const marked = problem?.file === name ? (problem.line ?? 0) : 0;
    const mark = document.createElement("mark");
    mark.textContent = numbers[marked - 1] ?? "";
    lines.replaceChildren(numbers.slice(0, Math.max(marked - 1, 0)).join(""), mark, numbers.slice(marked).join(""));
    lines.scrollTop = source.scrollTop;
  };
  /** @param {string} chosen */
  const choose = (chosen) => {
    save();
    name = chosen;
    source.value = files.get(name) ?? "";
    keep.hidden = !name.endsWith(".lua");
    for (const tab of tabs.children) tab.setAttribute("aria-pressed", String(tab.textContent === name));
    numberLines();
  };
  /** @param {boolean} isOpen */
  const show = (isOpen) => {
    pane.hidden = !isOpen;
    toggle.setAttribute("aria-expanded", String(isOpen));
  };

  toggle.onclick = () => {
    show(pane.hidden === true);
    if (!pane.hidden) send({ type: "OpenPane" });
  };
  source.oninput = () => {
    files.set(name, source.value);
    isSaved = false;
    clearTimeout(timer);
    timer = setTimeout(save, TYPING_PAUSE_MS);
    numberLines();
  };
  source.onscroll = () => (lines.scrollTop = source.scrollTop);
  source.onfocus = () => send({ type: "Blur" });
  source.onblur = save;
  // On some phones, a button does not take the focus from it.
  pane.addEventListener("click", save, true);
  source.onkeydown = (event) => {
    if (event.key === "Escape") element("canvas", "board").focus();
    if (event.key !== "Tab" || event.shiftKey) return;
    event.preventDefault();
    // No other way of typing for the user can be undone.
    document.execCommand("insertText", false, "  ");
  };
  complaint.onclick = () => {
    if (!problem || !files.has(problem.file)) return;
    const line = problem.line ?? 1;
    if (problem.file !== name) choose(problem.file);
    const rows = source.value.split("\n");
    const end = rows.slice(0, line).join("\n").length;
    source.focus();
    source.setSelectionRange(end - (rows[line - 1]?.length ?? 0), end);
    source.scrollTop = ((line - 3) * source.scrollHeight) / rows.length;
  };
  keep.onclick = () => {
    const given = prompt("Name this mod. It replaces any of yours by that name.", name.replace(/\/.*|\.lua$/, ""));
    if (given) send({ type: "KeepMod", file: name, name: given.replace(/\.lua$/, "") });
  };
  element("button", "save-file").onclick = () => download(name.replaceAll("/", "_"), source.value);
  element("button", "save-page").onclick = () => send({ type: "DownloadPage" });
  element("button", "revert").onclick = () =>
    confirm("Undo every edit to this game's files?") && send({ type: "Revert" });

  return {
    /** @param {[string, string][]} given */
    setFiles(given) {
      [files, isSaved] = [new Map(given), true];
      const tab = (/** @type {string} */ textContent) =>
        Object.assign(document.createElement("button"), { textContent, onclick: () => choose(textContent) });
      tabs.replaceChildren(...Array.from(files.keys(), tab));
      choose(files.has(name) ? name : (given[0]?.[0] ?? ""));
    },
    /** @param {State} state */
    follow(state) {
      toggle.hidden = !state.has_game && !state.has_pane;
      if (!state.has_pane) show(false);
      problem = state.problem;
      complaint.hidden = !problem;
      const place = [problem?.file, problem?.line].filter(Boolean).join(", line ");
      complaint.textContent = [place, problem?.message].filter(Boolean).join(": ");
      numberLines();
    },
  };
}
