// Sends the peer the files of a map that are dropped on the page, or picked with a button.

const NOTICE_MS = 8000;
const SHOWN_BY_THE_PEER = [200, 413, 422];

/** @param {File[]} files */
async function upload(files) {
  const status = document.getElementById("upload");
  if (!status) return;
  let trouble = "";
  try {
    // One byte past the limit is enough for the peer to say that it is too long.
    const body = await new Blob(files).slice(0, Number(status.dataset.limit) + 1).arrayBuffer();
    const parts = files.map((file) => `name=${encodeURIComponent(file.name)}&size=${file.size}`);
    const address = `map?${parts.join("&")}`;
    // With no referrer, some browsers also withhold the origin, which the peer checks.
    const answer = await fetch(address, { method: "POST", body, referrerPolicy: "same-origin" });
    if (!SHOWN_BY_THE_PEER.includes(answer.status)) trouble = await answer.text();
  } catch {
    trouble = status.dataset.unreadable ?? "";
  }
  const line = Object.assign(document.createElement("p"), { textContent: trouble });
  status.replaceChildren(...(trouble ? [line] : []));
  setTimeout(() => line.remove(), NOTICE_MS);
}

/**
 * Left alone, a browser would leave the game to show the file.
 * @param {DragEvent} event
 */
function onDrag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.documentElement.toggleAttribute("data-dragging", event.type === "dragover");
  const files = [...event.dataTransfer.files];
  if (event.type === "drop" && files.length) upload(files);
}

export function watchMapFiles() {
  document.addEventListener("dragover", onDrag);
  document.addEventListener("dragleave", onDrag);
  document.addEventListener("drop", onDrag);
  document.addEventListener("change", async ({ target }) => {
    if (target instanceof HTMLInputElement && "mapFile" in target.dataset && target.files?.[0]) {
      await upload([...target.files]);
      target.value = ""; // so that the same file, once mended, can be picked again
    }
  });
}
