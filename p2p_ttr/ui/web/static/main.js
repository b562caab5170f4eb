// Starts the page.

import { watchControls } from "./controls.js";
import { watchKnocks } from "./knocks.js";
import { watchMapFiles } from "./map-files.js";
import { watchMenus } from "./menus.js";
import { connect } from "./socket.js";
import { watchTable } from "./table.js";
import { showUpdate } from "./updates.js";

watchControls();
watchMenus();
watchMapFiles();
watchTable();
watchKnocks();
connect(showUpdate);
