// Uploads and downloads.

/** A byte more than the largest file that Mazemind reads, so that it can refuse a larger one. */
const MOST_BYTES = 64 * 2 ** 20 + 1;
const TYPES = new Map([
  ["gif", "image/gif"],
  ["mp4", "video/mp4"],
  ["png", "image/png"],
  ["svg", "image/svg+xml"],
  ["vtt", "text/vtt"],
  ["webm", "video/webm"],
  ["zip", "application/zip"],
]);

/** @type {{name: string, bytes: Uint8Array | undefined} | undefined} */
let lastUpload;
/** @type {HTMLInputElement} */
let input;

/**
 * @param {File | undefined} file
 * @param {(name: string) => void} use
 */
async function upload(file, use) {
  if (!file) {
    return;
  }
  // A folder cannot be read. The program says so when it finds no bytes.
  const bytes = await file
    .slice(0, MOST_BYTES)
    .arrayBuffer()
    .then((buffer) => new Uint8Array(buffer))
    .catch(() => undefined);
  lastUpload = { name: file.name, bytes };
  use(file.name);
}

/**
 * Each listener is given the name of a file, which `uploaded` then has.
 * @param {(name: string) => void} chosen
 * @param {(name: string) => void} dropped
 */
export function onFile(chosen, dropped) {
  input = document.createElement("input");
  input.type = "file";
  input.addEventListener("change", () => upload(input.files?.[0], chosen));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    upload(event.dataTransfer?.files[0], dropped);
  });
}

export function chooseFile() {
  // Or choosing the same file again would be no change.
  input.value = "";
  input.click();
}

/** @param {string} name */
export function uploaded(name) {
  return lastUpload?.name === name ? lastUpload.bytes : undefined;
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const type = TYPES.get(name.split(".").pop() ?? "") ?? "application/octet-stream";
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type }));
  link.download = name;
  link.click();
  // The browser may ask where to save before it reads the bytes.
  setTimeout(() => URL.revokeObjectURL(link.href), 10 * 60 * 1000);
}
