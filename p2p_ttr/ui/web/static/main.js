// Starts the page. After each update, "updated" is dispatched on the document.

import { watchControls } from "./controls.js";
import { watchKnocks } from "./knocks.js";
import { markLayout } from "./layout.js";
import { watchMapFiles } from "./map-files.js";
import { watchMenus } from "./menus.js";
import { showParts } from "./parts.js";
import { connect } from "./socket.js";
import { watchTable } from "./table.js";

watchControls();
watchMenus();
watchMapFiles();
watchTable();
watchKnocks();
connect((parts, fresh) => {
  showParts(parts, fresh);
  markLayout();
  document.dispatchEvent(new CustomEvent("updated", { detail: { fresh } }));
  if (document.getElementById("review")) import("./review.js");
});
