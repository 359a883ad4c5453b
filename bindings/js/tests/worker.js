import { load } from "./node_modules/hunch-ai/dist/index.js";
import { playHunt } from "./hunt.js";

postMessage(playHunt(await load()));
