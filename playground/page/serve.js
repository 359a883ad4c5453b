// Serves the folder that is its argument to this machine only, on the first free port from 8000, and prints its address.

import { context } from "esbuild";

const server = await context({});
const { port } = await server.serve({ servedir: process.argv[2], host: "127.0.0.1" });
console.log(`The playground is at http://127.0.0.1:${port}/ until you press Ctrl+C.`);
