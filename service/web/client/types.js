// The types that come from the contract.

/** @typedef {import("./api.js").components["schemas"]} Schemas */
/** @typedef {Schemas["Table"]["legal_actions"][number]} LegalAction */
/** @typedef {Schemas["BoardCard" | "BoardZone" | "BoardSeat"]} Pickable */
/**
 * A listed action, or one written by hand, which may leave out `turn` and `needs`.
 * @template [Listed=LegalAction]
 * @typedef {{ [Field in keyof Listed as Exclude<Field, "turn" | "needs">]: Listed[Field] } &
 *   { turn?: number, needs?: string[] }} Action
 */
/**
 * An action to post. One that is known to need typed text must have it.
 * @template {Action["type"]} Type
 * @typedef {(Action | (LegalAction & { text: string })) & { type: Type } & ([Type] extends
 *   [Extract<LegalAction, { needs: unknown }>["type"]] ? { text: string } : unknown)} Posted
 */
/**
 * What a GET of this path answers.
 * @template {string} Path
 * @typedef {import("./api.js").paths extends Record<Path, { get: { responses: { 200:
 *   { content: { "application/json": infer Body } } } } }> ? Body : unknown} ReplyOf
 */

export {};
