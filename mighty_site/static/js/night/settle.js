// The second half of a double tap on a link must not press the button that the new page has in the same place.

import { ignoreTapsBriefly } from "../dialog.js";

for (const form of document.querySelectorAll("[data-settle]")) ignoreTapsBriefly(form);
