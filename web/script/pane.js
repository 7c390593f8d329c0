// The pane in which the game's level and Lua are edited.

/** How long after the last key an edit is saved. */
const TYPING_PAUSE_MS = 300;

/** @param {Send} send */
function makePane(send) {
  const [pane, tabs, lines] = [element("section", "pane"), element("nav", "tabs"), element("pre", "lines")];
  const [toggle, complaint] = [element("button", "mod"), element("button", "problem")];
  const [source, savedNote] = [element("textarea", "source"), element("p", "saved")];
  /** @type {Map<string, string>} */
  let files = new Map();
  /** @type {State["problem"]} */
  let problem = null;
  /** @type {State["write_state"]} */
  let writeState = "Stored";
  /** The file on show. */
  let name = "";
  /** Whether the module has the text as it was last typed. */
  let isSent = true;
  let isYours = false;
  let timer = 0;

  const showSaved = () => {
    const words = { Stored: "Saved under Yours", Queued: "Saving\u2026", Failing: "Not saved" };
    const note = isSent ? words[writeState] : words.Queued;
    savedNote.textContent = isYours || !isSent ? note : "Your first change makes a copy under Yours.";
  };
  const save = () => {
    clearTimeout(timer);
    if (isSent) return;
    isSent = true;
    send({ type: "Edit", file: name }, new TextEncoder().encode(source.value));
    queueMicrotask(showSaved);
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
  const showFile = (chosen) => {
    name = chosen;
    const text = files.get(name) ?? "";
    // Setting the same text again would move the caret, and forget what can be undone.
    if (source.value !== text) source.value = text;
    for (const tab of tabs.children) tab.setAttribute("aria-pressed", String(tab.textContent === name));
    numberLines();
  };
  /** @param {string} chosen */
  const choose = (chosen) => {
    save();
    showFile(chosen);
  };
  /** @param {boolean} isOpen */
  const show = (isOpen) => {
    if (isOpen !== pane.hidden) return;
    save();
    pane.hidden = !isOpen;
    toggle.setAttribute("aria-expanded", String(isOpen));
    send({ type: isOpen ? "OpenPane" : "ClosePane" });
  };

  toggle.onclick = () => show(pane.hidden === true);
  source.oninput = () => {
    files.set(name, source.value);
    isSent = false;
    clearTimeout(timer);
    timer = setTimeout(save, TYPING_PAUSE_MS);
    numberLines();
    showSaved();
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
  element("button", "new-mod").onclick = () => send({ type: "NewMod" });
  element("button", "save-file").onclick = () => download(name.replaceAll("/", "_"), source.value);
  element("button", "save-page").onclick = () => send({ type: "DownloadPage" });

  return {
    save,
    /**
     * @param {[string, string][]} given
     * @param {string | null} selected The file to turn to, if not the one on show.
     * @param {boolean} areYours
     */
    setFiles(given, selected, areYours) {
      files = new Map(given);
      isYours = areYours;
      element("button", "save-page").hidden = !isYours;
      // What is being typed is newer than anything that the module has.
      if (!isSent) files.set(name, source.value);
      const tab = (/** @type {string} */ textContent) =>
        Object.assign(document.createElement("button"), { textContent, onclick: () => choose(textContent) });
      // A button that is replaced between the press and the release of a click loses that click.
      const names = Array.from(files.keys());
      if (names.join("\n") !== Array.from(tabs.children, (tab) => tab.textContent).join("\n")) {
        tabs.replaceChildren(...names.map(tab));
      }
      showFile((isSent && selected) || (files.has(name) ? name : (names[0] ?? "")));
      showSaved();
    },
    /** @param {State} state */
    follow(state) {
      toggle.hidden = !state.has_files;
      if (!state.has_files) show(false);
      writeState = state.write_state;
      showSaved();
      problem = state.problem;
      complaint.hidden = !problem;
      const place = [problem?.file, problem?.line].filter(Boolean).join(", line ");
      complaint.textContent = [place, problem?.message].filter(Boolean).join(": ");
      numberLines();
    },
  };
}
