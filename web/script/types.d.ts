// The messages of src/frontends/browser/messages.rs and src/platform/browser.rs, which explain them.

type Bytes = Uint8Array<ArrayBuffer>;

type ToModule =
  | { type: "Found"; reason: FoundReason; files: { path: string; exists: boolean; stamp?: Stamp; size: number }[] }
  | { type: "Stored" | "NotStored"; batch: number }
  | { type: "BundledFiles" | "NotFetched" | "Rescued" }
  | { type: "Hidden"; is_closing: boolean }
  | { type: "Start"; has_link: boolean; may_block_downloads: boolean }
  | { type: "DownloadBlocked"; name: string }
  | { type: "Device"; density: number; has_touch: boolean }
  | { type: "Open"; name: string; is_last: boolean; pane_file: string | null }
  | { type: "Key"; key: string; code: string; repeat: boolean; shift: boolean; command: boolean }
  | { type: "Layout"; marks: [code: string, mark: string][]; is_apple: boolean }
  | { type: "Pointer"; phase: Phase; x: number; y: number; finger: number | null }
  | { type: "Wheel"; notches: number }
  | { type: "Pad"; index: number; state: PadState | null }
  | { type: "Edit" | "DeleteFile" | "DownloadFile"; file: string }
  | { type: "NewFile" | "RenameFile"; file: string; name: string }
  | { type: "Blur" | "OpenPane" | "ClosePane" | "NewMod" | "AskForBuiltInMods" | "DownloadPage" | "AskForLink" | "Paste" }
  | { type: "ClipboardRefused"; is_paste: boolean }
  | { type: "Reply" | "Lost"; worker: number }
  | { type: "Request"; service: string };

type FoundReason = "Everything" | "Changed" | "Fetched" | { Outdated: number };

type DownloadPart = "More" | "Last" | "Cancelled";

type Phase = "Down" | "Move" | "Up" | "Cancel";

type FromModule =
  | ({ type: "State" } & State)
  | { type: "Notice" | "Print"; text: string }
  | { type: "Sound"; gain: number; is_from_mod: boolean }
  | { type: "Music"; loop_start: number | null }
  | { type: "MusicGain"; gain: number }
  | { type: "StopModSounds" | "Link" | "Copy" | "AskForPaste" | "Reply" }
  | { type: "Store"; id: number; changes: Change[] }
  | { type: "Fetch"; paths: string[] }
  | { type: "Rescue"; is_partial: boolean }
  | { type: "Download"; name: string; part: DownloadPart }
  | ({ type: "Files" } & PaneFiles)
  | { type: "BuiltInMods"; files: PaneFile[] }
  | { type: "Request"; worker: number; service: string }
  | { type: "EndWorker"; worker: number };

interface PadState {
  name: string;
  buttons: number;
  left_stick: [number, number];
  right_stick: [number, number];
}

interface State {
  title: string;
  status: string;
  shows_status: boolean;
  theme: string;
  has_game: boolean;
  has_files: boolean;
  write_state: "Stored" | "Queued" | "Failing";
  is_pointing: boolean;
  wants_text: boolean;
  plays_with_ctrl: boolean;
  problems: PaneProblem[];
}

interface PaneFiles {
  files: PaneFile[];
  selected: string | null;
  is_renamed: boolean;
  is_yours: boolean;
}

interface PaneFile {
  label: string;
  kind: "Main" | "Module" | "Level" | "Image" | "Sound";
  contents: string;
}

interface PaneProblem {
  file: string;
  line: number | null;
  column: number | null;
  is_error: boolean;
  message: string;
  notes: string[];
}

/** What `src/page/template.rs` gives the code editor and the help. */
interface HelpData {
  definitions: string;
  pages: [name: string, markdown: string][];
}

type EditorLibrary = typeof import("../editor/index.js");

/** The bundle of `web/editor/` sets this when it is loaded. */
declare const moonsnakeEditor: EditorLibrary;

/** The Zstandard decoder, which `src/page/template.rs` puts before this script. */
declare const zstd: { decompress(packed: Bytes): Bytes };

type Send = (input: ToModule, bytes?: Uint8Array | Uint8Array[]) => void;

interface Exports {
  memory: WebAssembly.Memory;
  inbox(size: number): number;
  receive(jsonSize: number): void;
  update(elapsedMs: number): number;
  draw(width: number, height: number): void;
  next_patch(): number;
}

interface Navigator {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>>; lock?(codes: string[]): Promise<void> };
}

interface Stamp {
  modified: number;
  writer: number;
}

/** A record in the database. Released pages store no `writer`. */
interface StoredFile {
  path: string;
  modified: number;
  writer?: number;
  bytes: Bytes;
}

/** What the database has at a path. A recording that was not read has no stamp and no bytes. */
interface FoundFile {
  path: string;
  exists: boolean;
  stamp?: Stamp;
  bytes?: Bytes;
}

interface Change {
  path: string;
  expected: "Nothing" | "Anything" | Stamp;
  stamp: Stamp | null;
  size: number;
}

/** Only Chromium has this. */
interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}
