// The pane's File menu, which adds, renames, deletes and downloads a mod's files.

/**
 * Asks a question in a dialog. It has no `<form>`, which a sandboxed frame may forbid.
 * @param {string} question
 * @param {string} confirm The label of the button that accepts.
 * @param {string} [text] What its text field starts with. With none, it has no field.
 * @returns {Promise<string | undefined>} The field's text, or nothing if the user cancelled.
 */
function ask(question, confirm, text) {
  const dialog = element("dialog", "question");
  const field = element("input", "answer");
  const yes = element("button", "yes");
  element("p", "asking").textContent = question;
  yes.textContent = confirm;
  field.hidden = text === undefined;
  field.value = text ?? "";
  return new Promise((resolve) => {
    yes.onclick = () => {
      resolve(field.value.trim());
      dialog.close();
    };
    element("button", "no").onclick = () => dialog.close();
    dialog.onclose = () => resolve(undefined);
    dialog.onkeydown = (event) => {
      event.stopPropagation();
      if (event.key !== "Enter" || event.target !== field || isForInputMethod(event)) return;
      // The key must not go on to press the button that gets the focus back.
      event.preventDefault();
      yes.click();
    };
    dialog.showModal();
    (field.hidden ? element("button", "no") : field).focus();
    field.setSelectionRange(0, field.value.replace(/\.\w+$/, "").length);
  });
}

/**
 * @param {Send} send
 * @param {() => PaneFile | undefined} shownFile
 * @param {(text: string) => void} notice
 */
function makeFileMenu(send, shownFile, notice) {
  const button = element("button", "file");
  const menu = element("div", "file-menu");
  const picker = element("input", "asset-picker");

  /** @type {(file: PaneFile) => [label: string, action: () => unknown][]} */
  const itemsFor = ({ label: file, kind }) => {
    if (kind === "Level") return [["Download this level", () => send({ type: "DownloadFile", file })]];
    const isMain = kind === "Main";
    const modName = file.replace(/\/.*|\.lua$/, "");
    const add = async () => {
      const name = await ask(`What should the new file in ${modName} be called?`, "Add", "helper.lua");
      if (name) send({ type: "NewFile", file, name });
    };
    const rename = async () => {
      const name = await ask(`What should ${isMain ? `the mod ${modName}` : file} be called?`, "Rename", isMain ? modName : file.slice(modName.length + 1));
      if (name) send({ type: "RenameFile", file, name });
    };
    const remove = async () => {
      const question = isMain ? `Take the mod ${modName} out of this level? If it is yours and no other level uses it, its files are deleted.` : `Delete ${file}? This cannot be undone.`;
      if ((await ask(question, "Delete")) !== undefined) send({ type: "DeleteFile", file });
    };
    return [
      ["Add a Lua file", add],
      ["Add images or sounds", () => picker.click()],
      [isMain ? "Rename this mod" : "Rename this file", rename],
      [isMain ? "Delete this mod" : "Delete this file", remove],
      ["Download this mod", () => send({ type: "DownloadFile", file })],
    ];
  };
  /** @param {boolean} isOpen */
  const setOpen = (isOpen) => {
    const file = shownFile();
    if (isOpen && file) menu.replaceChildren(...itemsFor(file).map(([label, action]) => makeButton(label, action)));
    menu.hidden = !isOpen;
    button.setAttribute("aria-expanded", String(isOpen));
    if (isOpen) menu.querySelector("button")?.focus();
  };
  addEventListener("click", ({ target }) => setOpen(target === button && menu.hidden === true));
  menu.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    setOpen(false);
    button.focus();
  };
  picker.onchange = async () => {
    await sendFiles(pickedFiles(picker), shownFile()?.label ?? null, send, notice);
    picker.value = "";
  };
}
