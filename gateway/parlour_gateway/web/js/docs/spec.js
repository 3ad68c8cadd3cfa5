/** An OpenAPI or AsyncAPI document, with `$ref` resolution. */

/** @typedef {Record<string, any>} SpecNode */

export class Spec {
  /** @param {SpecNode} root */
  constructor(root) {
    this.root = root;
  }

  /** @param {string} path */
  static async load(path) {
    const response = await fetch(path);
    if (!response.ok) throw new Error(`${path} answered with HTTP ${response.status}`);
    return new Spec(await response.json());
  }

  /**
   * Resolves a `$ref`, and merges the reference's sibling keys over its target.
   * @param {SpecNode} part @returns {SpecNode}
   */
  resolve({ $ref, ...siblings }) {
    if (!$ref) return siblings;
    let found = this.root;
    for (const step of $ref.split("/").slice(1)) found = found[step];
    return { ...this.resolve(found), ...siblings };
  }

  /**
   * Collects the names and constants in a node, recursively, as search keywords.
   * @param {unknown} part @returns {string[]}
   */
  keywords(part, seen = new Set()) {
    if (typeof part !== "object" || part === null) return [];
    const { $ref, properties = {}, enum: choices = [], const: only, name } = /** @type {SpecNode} */ (part);
    if (seen.has($ref)) return [];
    if ($ref) return this.keywords(this.resolve(part), seen.add($ref));
    const own = [...Object.keys(properties), ...choices, only, name].filter(
      (word) => typeof word === "string",
    );
    return [...own, ...Object.values(part).flatMap((inner) => this.keywords(inner, seen))];
  }
}
