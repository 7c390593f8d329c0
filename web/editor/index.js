// The code editor and the help, which `web/build` bundles with their libraries into
// `web/editor.js.gz`. The page's script loads that when the pane is first opened.

export { readApi } from "./api.js";
export { createEditor } from "./editor.js";
export { renderCode, renderManual } from "./help.js";
