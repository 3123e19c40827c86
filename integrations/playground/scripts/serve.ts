import { context } from "esbuild";

import { at } from "./paths";

export interface Site {
  address: string;
  close(): Promise<void>;
}

/** Serves `dist` to this computer alone, on the first free port from 8000. */
export async function serve(): Promise<Site> {
  const server = await context({});
  const { hosts, port } = await server.serve({ host: "127.0.0.1", servedir: at("dist") });
  return { address: `http://${hosts[0]}:${port}/`, close: () => server.dispose() };
}
