// Infection on the operator's console.
import { h } from "../kit.js";
import { endingButton, orderButton, tab } from "../tabs.js";

const isBusy = ({ infection }) => !["pairing", "over"].includes(infection?.phase);

export default app => ({
  isBusy,
  tabs: {
    Run: tab(({ infection }) => ({ infection }), ({ infection }) => {
      if (!infection) return h(".quiet", null, "A menu is open at the laptop.");
      const { boards, sick, dead, phase, obstacle } = infection, busy = isBusy({ infection });
      return [
        h("", null, `${boards} boards, ${sick} sick, ${dead} dead`),
        phase === "pairing" && obstacle && h(".bad", null, obstacle),
        orderButton(app, phase === "over" ? "Next round" : "Start the outbreak", { type: "start" }, { className: "main", disabled: busy }),
        endingButton(app, "Stop early", { type: "end" }, { disabled: !busy }),
      ];
    }),
  },
});
