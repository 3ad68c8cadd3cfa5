/** A game's options in plain words. */

import { formatPeriod } from "../clock.js";
import { bidiIsolate } from "../dom.js";
import { resolve, titleOf } from "../schema.js";
import { inline } from "../words.js";

/** @import { Schema } from "../schema.js" */

/**
 * @param {Record<string, any>} options @param {Schema} schema
 * @param {(options: Record<string, any>) => string[]} [ownWords] For the options that the game defines.
 */
export function describeOptions(options, schema, ownWords) {
  const { turnSeconds, botDelayMs, allowSpectators, public: _, ...own } = options;
  /** @param {[string, unknown]} option */
  const plainWords = ([name, value]) =>
    `${titleOf(name, resolve(schema.properties?.[name] ?? {}, schema))}: ${bidiIsolate(inline(value))}`;
  const usualDelayMs = schema.properties?.botDelayMs?.default;
  return [
    ...(ownWords?.(own) ?? Object.entries(own).flatMap((each) => (each[1] === null ? [] : plainWords(each)))),
    turnSeconds === 0 && "No clock",
    turnSeconds > 0 && `${formatPeriod(turnSeconds)} a turn`,
    botDelayMs !== undefined && botDelayMs !== usualDelayMs && `Bots pause ${botDelayMs / 1000} s`,
    allowSpectators === false && "No spectators",
  ]
    .filter(Boolean)
    .join(" · ");
}
