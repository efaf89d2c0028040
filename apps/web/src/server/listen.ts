import { once } from "node:events";
import type { Server } from "node:http";
import { errorCode, UserError } from "@whytrail/system";

export const HOST = "127.0.0.1";
export const DEFAULT_PORT = 4949;
const PORTS_TRIED = 100;

/** Listens on the port asked for (0 for any), or else on the first free one from the default. */
export async function listen(server: Server, asked: number | undefined): Promise<number> {
  const ports =
    asked === undefined ? Array.from({ length: PORTS_TRIED }, (_, at) => DEFAULT_PORT + at) : [asked];
  let failure: string | undefined;
  for (const port of ports) {
    try {
      await once(server.listen(port, HOST), "listening");
      const address = server.address();
      return typeof address === "object" && address ? address.port : port;
    } catch (error) {
      failure = errorCode(error);
      // Windows answers EACCES for the ranges that it reserves.
      if (failure !== "EADDRINUSE" && failure !== "EACCES") throw error;
    }
  }
  if (asked === undefined) {
    throw new UserError(
      `Ports ${DEFAULT_PORT} to ${ports.at(-1)} are all in use. Choose another with --port.`,
    );
  }
  const problem = failure === "EACCES" ? "is not open to this user" : "is already in use";
  throw new UserError(
    `Port ${asked} ${problem}. Choose another with --port, or leave it out to take a free one.`,
  );
}
