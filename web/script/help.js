// The pane's Help: the modding manual and the built-in mods, which the page carries with it.

/** @param {Send} send */
function makeHelp(send) {
  const button = element("button", "show-help");
  const panel = element("div", "help");
  const topics = element("select", "topics");
  const reading = element("div", "reading");
  /** @type {Map<string, string>} The text of each page and each mod's file, by its file name. */
  const texts = new Map();

  /** @type {(topic: string, anchor?: string) => Promise<void>} */
  const show = async (topic, anchor) => {
    const { library } = await loadWorkshop();
    const text = texts.get(topic) ?? "";
    /** @type {(page: string, anchor: string) => (() => void) | undefined} */
    const follow = (page, anchor) => {
      // The manual links to a built-in mod by its path in the source.
      const target = page ? page.replace(/^\.\.\/scripts\/(for_levels\/|bots\/)?/, "") : topic;
      return texts.has(target) ? () => show(target, anchor) : undefined;
    };
    topics.value = topic;
    reading.replaceChildren(topic.endsWith(".md") ? library.renderManual(text, follow) : library.renderCode(topic, text));
    reading.scrollTop = 0;
    if (anchor) reading.querySelector(`[data-anchor="${CSS.escape(anchor)}"]`)?.scrollIntoView();
  };
  /** @type {(label: string, files: [name: string, text: string][]) => void} */
  const addTopics = (label, files) => {
    const group = Object.assign(document.createElement("optgroup"), { label });
    for (const [name, text] of files) {
      texts.set(name, text);
      const title = name.endsWith(".md") ? text.match(/^# (.*)/)?.[1] : undefined;
      group.append(new Option(title ?? name, name));
    }
    topics.append(group);
  };
  /** @param {boolean} isOpen */
  const setOpen = (isOpen) => {
    panel.hidden = !isOpen;
    element("div", "sheet").hidden = isOpen;
    button.setAttribute("aria-expanded", String(isOpen));
  };

  button.onclick = async () => {
    setOpen(panel.hidden === true);
    send({ type: "Blur" });
    const { help } = await loadWorkshop();
    if (texts.size > 0) return;
    addTopics("Manual", help.pages);
    send({ type: "AskForBuiltInMods" });
    await show(topics.value);
  };
  topics.onchange = () => show(topics.value);
  return {
    close: () => setOpen(false),
    /** @param {PaneFile[]} files */
    setBuiltInMods: (files) => addTopics("Built-in mods and bots", files.map(({ label, contents }) => [label, contents])),
  };
}
