// A game that plays the same scene in its page and in a worker.

import { BoxIndex } from "quadrille/box-index";
import { play } from "./play.js";

const index = new BoxIndex();
index.rebuild([0, 0, 2, 2, 1, 1, 3, 3]);
new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => {
  document.querySelector("output").value = `${index.pairs().length} ${play()} ${data}`;
};
