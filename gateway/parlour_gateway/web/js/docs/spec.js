/** An OpenAPI or AsyncAPI document, whose parts refer to each other. */

/** @typedef {Record<string, any>} Part */

export class Spec {
  /** @param {Part} root */
  constructor(root) {
    this.root = root;
  }

  /** @param {string} path */
  static async load(path) {
    const response = await fetch(path);
    if (!response.ok) throw new Error(`${path} answered with HTTP ${response.status}`);
    return new Spec(await response.json());
  }

  /** The part that a reference leads to, with whatever stands beside the reference. @param {Part} part @returns {Part} */
  follow({ $ref, ...beside }) {
    if (!$ref) return beside;
    let found = this.root;
    for (const step of $ref.split("/").slice(1)) found = found[step];
    return { ...this.follow(found), ...beside };
  }

  /** All the names and constants in a part, however deep, for searching. @param {unknown} part @returns {string[]} */
  words(part, seen = new Set()) {
    if (typeof part !== "object" || part === null) return [];
    const { $ref, properties = {}, enum: choices = [], const: only, name } = /** @type {Part} */ (part);
    if (seen.has($ref)) return [];
    if ($ref) return this.words(this.follow(part), seen.add($ref));
    const own = [...Object.keys(properties), ...choices, only, name].filter(
      (word) => typeof word === "string",
    );
    return [...own, ...Object.values(part).flatMap((inner) => this.words(inner, seen))];
  }
}
