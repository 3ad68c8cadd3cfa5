/** Builds a turn step by step: a card, a marble, a target. It only filters the server's `legal` turns. */

/** @import { Move, Turn } from "./view.js" */

/** @param {Move} move */
const keyOf = ({ type, marbleId, targetPosition }) => `${type} ${marbleId} ${targetPosition}`;

export class TurnBuilder {
  /** @type {string | null} */
  card = null;
  /** The moves chosen so far. Only a split 7 has a second leg to wait for. @type {Move[]} */
  legs = [];
  /** A target that a finger has touched among close neighbours, and that awaits a second press. @type {Move | null} */
  aim = null;
  /** @type {string | null} */
  #marble = null;

  /** @param {Turn[]} legal */
  constructor(legal) {
    this.legal = legal;
  }

  /** @param {string} card */
  canPlay(card) {
    return this.legal.some(({ type, cardId }) => type === "PLAY" && cardId === card);
  }

  get burn() {
    return this.#turns.find(({ type }) => type === "BURN");
  }

  get attack() {
    return this.#turns.find(({ moves }) => moves?.[0]?.type === "force_discard");
  }

  /** Whether any turn that is still possible has two legs. */
  get splits() {
    return this.#turns.some(({ moves = [] }) => moves.length > 1);
  }

  /** Every distinct move of a marble that may come next. */
  get moves() {
    const next = this.#turns.flatMap(({ moves }) => moves?.[this.legs.length] ?? []);
    return [...new Map(next.filter((move) => move.marbleId).map((move) => [keyOf(move), move])).values()];
  }

  get movable() {
    return [...new Set(this.moves.flatMap(({ marbleId }) => marbleId ?? []))];
  }

  /**
   * The picked marble. It is picked automatically when only one can move, or when all that can are in base
   * and so interchangeable.
   */
  get marble() {
    const { movable, moves } = this;
    const isObvious = movable.length === 1 || moves.every(({ type }) => type === "base_exit");
    return this.#marble ?? (isObvious ? (movable[0] ?? null) : null);
  }

  get targets() {
    const { marble } = this;
    const moves = this.moves.filter(({ marbleId }) => marbleId === marble);
    return moves.sort((one, other) => (one.stepsUsed ?? 0) - (other.stepsUsed ?? 0));
  }

  /** Selects a card, or deselects it if it is already selected. @param {string | null} card */
  pickCard(card) {
    this.card = card === this.card ? null : card;
    this.legs = [];
    this.#marble = this.aim = null;
  }

  /** @param {string} marble */
  pickMarble(marble) {
    this.#marble = marble;
    this.aim = null;
  }

  /** Adds a leg. Returns the whole turn if this move completes one. @param {Move} move */
  pickTarget(move) {
    this.legs = [...this.legs, move];
    this.#marble = this.aim = null;
    return this.#turns.find(({ moves }) => moves?.length === this.legs.length);
  }

  back() {
    if (this.aim) this.aim = null;
    else if (this.#marble) this.#marble = null;
    else if (this.legs.length > 0) this.legs = this.legs.slice(0, -1);
    else this.card = null;
  }

  get #turns() {
    const chosen = this.legs.map(keyOf);
    return this.legal.filter(
      ({ cardId, moves = [] }) =>
        cardId === this.card && chosen.every((key, leg) => moves[leg] && keyOf(moves[leg]) === key),
    );
  }
}
