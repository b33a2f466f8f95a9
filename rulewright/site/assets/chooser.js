// <rules-chooser>: the header's menu of characters. The chosen one fills in every calculator.

import { roster, watchParty } from "./characters.js";
import { make, Widget } from "./dom.js";
import { phrase } from "./page.js";
import { choose } from "./party-queue.js";
import { toastChange } from "./undo.js";

customElements.define(
  "rules-chooser",
  class extends Widget {
    /** @param {AddEventListenerOptions} whileShown */
    start(whileShown) {
      const menu = make("select", { "aria-label": phrase("Character") });
      menu.onchange = async () => {
        const reply = await choose(menu.value);
        if (reply.error) toastChange(reply);
      };
      const show = () => {
        const { members, chosen } = roster();
        const options = members.map(({ id, name }) => new Option(name, id));
        menu.replaceChildren(...options, new Option(phrase("Nobody"), ""));
        menu.value = chosen?.id ?? "";
        menu.hidden = members.length === 0;
        document.documentElement.toggleAttribute("data-character", Boolean(chosen));
      };
      show();
      this.replaceChildren(menu);
      watchParty(show, whileShown);
    }
  },
);
