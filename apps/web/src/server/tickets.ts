import { sameSecret } from "./access.ts";
import { newSecret } from "./token.ts";

const LIFE_MS = 2 * 60_000;

/** Stand-ins for the token that work once, for places that other users can read, such as a command line. */
export class Tickets {
  #open: { secret: string; expires: number }[] = [];

  issue(now = Date.now()): string {
    const secret = newSecret();
    this.#open.push({ secret, expires: now + LIFE_MS });
    return secret;
  }

  redeem(given: string, now = Date.now()): boolean {
    const ticket = this.#open.find(({ secret }) => sameSecret(given, secret));
    this.#open = this.#open.filter((other) => other !== ticket);
    return ticket !== undefined && now < ticket.expires;
  }
}
