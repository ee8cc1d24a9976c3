// The connection to Adrenatray: its feed of rolls, and its requests for dice.

const ANSWER_MS = 8000;
const LONGEST_LINE = 200; // the tray refuses more
const PLACE = "adrenatray.place";
const LINK = /^(https?:\/\/[^\s/]+)\/\S*[?&]key=([\w-]+)$/;

/** @param {string} text */
const asLine = (text) => [...text.replace(/\s+/g, " ")].slice(0, LONGEST_LINE).join("");

/** Adrenatray answered, and said no. Any other error means that it was not reached. */
export class Refusal extends Error {}

export class Tray {
  #origin;
  #key;
  #hear;
  /** @type {EventSource | undefined} */
  #events;
  #isClosed = false;

  /** @param {string} link */
  static isLink = (link) => LINK.test(link.trim());

  /**
   * @param {string} link
   * @param {(event: TrayEvent) => void} hear
   */
  constructor(link, hear) {
    const [, origin = "", key = ""] = LINK.exec(link.trim()) ?? [];
    this.#origin = origin;
    this.#key = key;
    this.#hear = hear;
  }

  close() {
    this.#isClosed = true;
    this.#events?.close();
  }

  /**
   * This is the heartbeat too, which opens the feed if it is not open.
   * @returns {Promise<string[]>} The references of the requests that wait.
   */
  async waiting() {
    const { waiting, place } = await this.#call("GET", "");
    this.#listen(place);
    return waiting;
  }

  /**
   * Sending the same one again asks for nothing more.
   * @param {{ref: string, dice: Record<string, number>, title: string, name: string}} request
   * @returns {Promise<TrayEvent | null>} Its answer, if it has one yet.
   */
  async ask({ ref, dice, title, name }) {
    return (await this.#call("POST", "", { ref, dice, title: asLine(title), name: asLine(name) })).event;
  }

  /**
   * @param {string} ref
   * @returns {Promise<TrayEvent | null>} Likewise. One that is gone is refused.
   */
  async lookUp(ref) {
    return (await this.#call("GET", `/${ref}`)).event;
  }

  /** @param {string} ref */
  async withdraw(ref) {
    await this.#call("DELETE", `/${ref}`);
  }

  /** @param {string} path */
  async picture(path) {
    const response = await fetch(this.#address(path), { signal: AbortSignal.timeout(ANSWER_MS) });
    return response.blob();
  }

  /** @param {string} path */
  #address(path) {
    return `${this.#origin}${path}?key=${this.#key}`;
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  async #call(method, path, body) {
    const response = await fetch(this.#address(`/api/requests${path}`), {
      method,
      headers: body ? { "content-type": "application/json" } : {},
      body: body && JSON.stringify(body),
      keepalive: method === "DELETE", // as the page closes
      signal: AbortSignal.timeout(ANSWER_MS),
    });
    const answer = await response.json();
    if (!response.ok) throw new Refusal(answer.error);
    return answer;
  }

  /**
   * The browser reconnects by itself after an outage, but never after a refusal.
   * @param {string} now The feed's end.
   */
  #listen(now) {
    if (this.#isClosed || (this.#events && this.#events.readyState !== EventSource.CLOSED)) return;
    const place = sessionStorage.getItem(PLACE) ?? now;
    sessionStorage.setItem(PLACE, place);
    this.#events = new EventSource(`${this.#address("/api/events")}&after=${place}`);
    this.#events.onmessage = ({ data, lastEventId }) => {
      sessionStorage.setItem(PLACE, lastEventId);
      this.#hear(JSON.parse(data));
    };
  }
}
