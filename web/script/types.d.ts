// The messages of src/app/browser/messages.rs and src/platform/browser.rs, which explain them.

type Bytes = Uint8Array<ArrayBuffer>;

type ToModule =
  | { type: "Stored"; path: string; modified: number }
  | { type: "Start"; has_link: boolean }
  | { type: "Device"; density: number; has_touch: boolean }
  | { type: "Open"; name: string; is_last: boolean }
  | { type: "Key"; key: string; code: string; repeat: boolean; shift: boolean; command: boolean }
  | { type: "Layout"; marks: [code: string, mark: string][]; is_apple: boolean }
  | { type: "Pointer"; phase: Phase; x: number; y: number; finger: number | null }
  | { type: "Wheel"; notches: number }
  | { type: "Edit"; file: string }
  | { type: "KeepMod"; file: string; name: string }
  | { type: "Blur" | "OpenPane" | "Revert" | "DownloadPage" | "AskForLink" | "Paste" }
  | { type: "ClipboardRefused"; is_paste: boolean }
  | { type: "Reply" | "Lost"; worker: number }
  | { type: "Request"; service: string };

type Phase = "Down" | "Move" | "Up" | "Cancel";

type FromModule =
  | ({ type: "State" } & State)
  | { type: "Notice" | "Print"; text: string }
  | { type: "Sound" | "Link" | "Copy" | "AskForPaste" | "Reply" }
  | { type: "Store"; path: string; modified: number }
  | { type: "Remove"; path: string }
  | { type: "Download"; name: string }
  | { type: "Files"; files: [name: string, text: string][] }
  | { type: "Request"; worker: number; service: string }
  | { type: "EndWorker"; worker: number };

interface State {
  title: string;
  status: string;
  shows_status: boolean;
  theme: string;
  has_game: boolean;
  has_pane: boolean;
  is_pointing: boolean;
  wants_text: boolean;
  plays_with_ctrl: boolean;
  problem: { file: string; line: number | null; message: string } | null;
}

type Send = (input: ToModule, bytes?: Uint8Array) => void;

interface Exports {
  memory: WebAssembly.Memory;
  inbox(size: number): number;
  receive(jsonSize: number): void;
  update(elapsedMs: number): number;
  draw(width: number, height: number): number;
}

interface Navigator {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}

interface StoredFile {
  path: string;
  modified: number;
  bytes: Bytes;
}
