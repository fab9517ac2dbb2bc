// The scenario as a handler for `workerd test`. workerd has no threads.

import { runScenario } from "../scenario/index.js";

export default {
  async test() {
    console.log(JSON.stringify(await runScenario([])));
  },
};
