// The pane in which the game's level and Lua are edited. `src/frontends/pane/` owns the files.

/** How long after the last key an edit is saved. */
const TYPING_PAUSE_MS = 300;

/** @type {Promise<{ library: EditorLibrary, help: HelpData }> | undefined} */
let workshop;

/** Unpacks the code editor and the help when they are first needed, so that a game starts without them. */
function loadWorkshop() {
  const load = async () => {
    const [code, help] = await Promise.all([unpackText("editor"), unpackText("help-data")]);
    // The content security policy has the hash of this script.
    document.head.append(Object.assign(document.createElement("script"), { text: code }));
    return { library: moonsnakeEditor, help: JSON.parse(help) };
  };
  return (workshop ??= load());
}

/**
 * @param {Send} send
 * @param {(text: string) => void} notice
 */
function makePane(send, notice) {
  const pane = element("section", "pane");
  const toggle = element("button", "mod");
  const tabs = element("nav", "tabs");
  const source = element("div", "source");
  const image = element("img", "image");
  const sound = element("audio", "sound");
  const problemList = element("div", "problems");
  const savedNote = element("p", "saved");
  /** @type {ReturnType<EditorLibrary["createEditor"]> | undefined} */
  let editor;
  /** @type {PaneFile[]} */
  let files = [];
  /** @type {PaneProblem[]} */
  let problems = [];
  /** @type {State["write_state"]} */
  let writeState = "Stored";
  /** The label of the file on screen. */
  let name = "";
  /** Whether the module has the text as it was last typed. */
  let isSent = true;
  let isYours = false;
  let timer = 0;

  const shownFile = () => files.find(({ label }) => label === name);
  const showSaved = () => {
    const words = { Stored: "Saved under Yours", Queued: "Saving\u2026", Failing: "Not saved" };
    const note = isSent ? words[writeState] : words.Queued;
    savedNote.textContent = isYours || !isSent ? note : "Your first change makes a copy under Yours.";
  };
  const save = () => {
    clearTimeout(timer);
    if (isSent) return;
    isSent = true;
    send({ type: "Edit", file: name }, new TextEncoder().encode(shownFile()?.contents));
    queueMicrotask(showSaved);
    // Retyping a line removes its underline, even if the problem stays.
    timer = setTimeout(underline, TYPING_PAUSE_MS);
  };
  /** @param {string} text */
  const onChange = (text) => {
    const file = shownFile();
    if (file) file.contents = text;
    isSent = false;
    clearTimeout(timer);
    timer = setTimeout(save, TYPING_PAUSE_MS);
    showSaved();
  };
  /** Line numbers are those of the saved text, so the underlines wait while newer text is being typed. */
  const underline = () => isSent && !source.hidden && editor?.underline(problems.filter(({ file, line }) => file === name && line));

  /** @param {string} label */
  const showFile = (label) => {
    name = label;
    const file = shownFile();
    const isImage = file?.kind === "Image";
    const isSound = file?.kind === "Sound";
    source.hidden = isImage || isSound;
    image.hidden = !isImage;
    sound.hidden = !isSound;
    sound.pause();
    if (isImage) image.src = `data:image/png;base64,${file.contents}`;
    else if (isSound) sound.src = `data:audio/wav;base64,${file.contents}`;
    else editor?.show(label, file?.contents ?? "");
    underline();
    for (const tab of tabs.children) tab.setAttribute("aria-pressed", String(tab.textContent === name));
    tabs.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  /** @param {string} label */
  const choose = (label) => {
    save();
    help.close();
    showFile(label);
  };
  /** @param {PaneProblem} problem */
  const problemButton = (problem) => {
    const place = [problem.file, problem.line].filter(Boolean).join(", line ");
    const goThere = () => {
      if (!files.some(({ label }) => label === problem.file)) return;
      choose(problem.file);
      editor?.select(problem);
    };
    const button = makeButton([place, problem.message].filter(Boolean).join(": "), goThere);
    button.className = problem.is_error ? "error" : "warning";
    return button;
  };

  /** @param {string} label */
  const modulesOf = (label) => {
    const folder = label.slice(0, label.indexOf("/") + 1);
    const others = files.filter((file) => folder && file.kind === "Module" && file.label.startsWith(folder) && file.label !== label);
    return others.map((file) => file.label.slice(folder.length).replace(/(\/init)?\.lua$/, "").replaceAll("/", "."));
  };
  const startEditor = async () => {
    const { library, help } = await loadWorkshop();
    const onEscape = () => element("canvas", "board").focus();
    editor ??= library.createEditor(source, { api: library.readApi(help.definitions), modulesOf, onChange, onSave: save, onEscape });
    showFile(name);
  };
  /** @param {boolean} isOpen */
  const setOpen = (isOpen) => {
    if (isOpen !== pane.hidden) return;
    save();
    sound.pause();
    pane.hidden = !isOpen;
    toggle.setAttribute("aria-expanded", String(isOpen));
    send({ type: isOpen ? "OpenPane" : "ClosePane" });
    if (isOpen) startEditor().catch(() => notice(DAMAGED_PAGE));
  };

  const help = makeHelp(send);
  makeFileMenu(send, shownFile, notice);
  toggle.onclick = () => setOpen(pane.hidden === true);
  source.addEventListener("focusin", () => send({ type: "Blur" }));
  source.addEventListener("focusout", save);
  // On some phones, a button does not take the focus from the editor.
  pane.addEventListener("click", save, true);
  element("button", "new-mod").onclick = () => send({ type: "NewMod" });
  element("button", "save-page").onclick = () => send({ type: "DownloadPage" });

  return {
    save,
    setBuiltInMods: help.setBuiltInMods,
    /** The file whose mod takes what is dropped on the pane. */
    shownFile: () => (pane.hidden ? null : name),
    /** @param {PaneFiles} news */
    setFiles({ files: given, selected, is_renamed, is_yours }) {
      const typed = isSent ? undefined : shownFile();
      // What is being typed is newer than anything that the module has.
      files = given.map((file) => (file.label === typed?.label ? typed : file));
      if (typed && !files.includes(typed)) files.push(typed);
      isYours = is_yours;
      element("button", "save-page").hidden = !isYours;
      // A button that is replaced between the press and the release of a click loses that click.
      const labels = files.map(({ label }) => label);
      if (labels.join("\n") !== Array.from(tabs.children, (tab) => tab.textContent).join("\n")) {
        tabs.replaceChildren(...labels.map((label) => makeButton(label, () => choose(label))));
      }
      if (selected && isSent) {
        if (is_renamed) editor?.rename(selected);
        help.close();
        showFile(selected);
      } else {
        showFile(labels.includes(name) ? name : (labels[0] ?? ""));
      }
      showSaved();
    },
    /** @param {State} state */
    follow(state) {
      toggle.hidden = !state.has_files;
      if (!state.has_files) setOpen(false);
      writeState = state.write_state;
      showSaved();
      if (JSON.stringify(state.problems) === JSON.stringify(problems)) return;
      problems = state.problems;
      problemList.replaceChildren(...problems.map(problemButton));
      underline();
    },
  };
}

/**
 * @param {string} textContent
 * @param {() => void} onclick
 */
function makeButton(textContent, onclick) {
  return Object.assign(document.createElement("button"), { textContent, onclick });
}

/**
 * Keeps the page within the part of the screen that a phone's keyboard leaves free. Safari does not
 * resize the page for its keyboard.
 */
function fitAboveKeyboard() {
  const viewport = visualViewport;
  if (!viewport) return;
  const fit = () => {
    // Zooming in makes the viewport smaller too, and must not change the layout.
    const isCovered = viewport.scale < 1.01 && viewport.height < innerHeight - 1;
    document.body.style.top = isCovered ? `${viewport.offsetTop}px` : "";
    document.body.style.height = isCovered ? `${viewport.height}px` : "";
    document.body.classList.toggle("short", viewport.height * viewport.scale < 560);
  };
  viewport.addEventListener("resize", fit);
  viewport.addEventListener("scroll", fit);
  fit();
}
