declare module "*/settings.mjs" {
  /** Written by assemble.py. Each pack is its pieces' sizes, by their paths. */
  const settings: { packs: Record<string, Record<string, number>>; maxFiles: number; maxBytes: number };
  export default settings;
}
declare module "*/pyodide.mjs";
declare module "*/pyodide.asm.mjs";
declare module "*/pdf.min.mjs";

type Bytes = Uint8Array<ArrayBuffer>;
type Files = Record<string, Bytes>;

interface Problem {
  severity: "error" | "warning" | "note";
  code: string;
  place: string;
  message: string;
  fix: string;
  quiet: boolean;
}

interface Offer {
  name: string;
  kind: "read" | "marked" | "pictures" | "gm-pictures" | "sheets" | "live" | "site" | "gm-site";
  of: string;
}

/** What `check`, `prints` and `site` of session.py answer. */
interface Summary {
  problems: Problem[];
  rows: number;
  games: {
    id: string;
    title: string;
    record: string;
    printing: Record<string, string>;
    /** For the PDFs that are named after a player or a handout. */
    labels: Record<string, string>;
    public: boolean;
    stale: boolean;
  }[];
  offers: Offer[];
  files: Files;
  /** From `check`: a digest of each sign of a secret. */
  marks: string[];
  /** From `check`: kept records that may be of a workbook that has been renamed. */
  renames: { from: string; to: string }[];
  /** Only the problems are here. Ask again once the printer has arrived. */
  unfinished?: true;
}

/** What the worker says unasked. */
interface News {
  doing?: string;
  /** Bytes of the packs. */
  arrived?: number;
  total?: number;
  canPrint?: true;
  /** Whether every pack is now kept for use offline. */
  kept?: boolean;
  /** Why a pack could not be loaded. */
  lost?: string;
}

/** `notOf` has the names that its owner has said it does not go by. */
type Records = Record<string, { text: string; after: string; notOf?: string[] }>;

/** A dropped file. Its stamp changes when it is saved. */
interface Entry {
  bytes: Bytes;
  stamp: string;
}

interface Source {
  name: string;
  /** By their paths in the drop. */
  files: Record<string, Entry>;
  /** Empty where the browser cannot read the files again. */
  handles: FileSystemHandle[];
  /** Pictures, fonts and print records that were dropped later. */
  extras: Record<string, Entry>;
  kind: "file" | "folder" | "starter";
  readAt: number;
}

// Only some browsers have these, so TypeScript leaves them out.
interface Window {
  showOpenFilePicker?(options: { multiple: boolean }): Promise<FileSystemFileHandle[]>;
  showDirectoryPicker?(): Promise<FileSystemDirectoryHandle>;
}
interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}
interface FileSystemHandle {
  queryPermission(): Promise<PermissionState>;
  requestPermission(): Promise<PermissionState>;
}
