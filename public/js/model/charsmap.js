/**
 * Normalises by a SentencePiece model's own table of characters. The tokenizer library takes every table for NFKC, which
 * gives other pieces than transformers for joiners, some accents, and models that fold case.
 *
 * A table is the length of a trie, the trie as a double array, and the replacements, each ending in a zero.
 * @param {string} base64
 * @returns {(text: string) => string}
 */
export function readCharsmap(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const trie = new Uint32Array(bytes.buffer, 4, new DataView(bytes.buffer).getUint32(0, true) / 4);
  const replacements = bytes.subarray(4 + trie.byteLength);
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];
  const offset = (/** @type {number} */ unit) => (unit >>> 10) << ((unit & 0x200) >>> 6);

  /** @param {string} text */
  function replacement(text) {
    let at = offset(trie[0]);
    for (const byte of encoder.encode(text)) {
      const unit = trie[at ^ byte];
      if (byte === 0 || (unit & 0x800000ff) !== byte) return undefined;
      at ^= byte ^ offset(unit);
      if (unit & 0x100) {
        const start = trie[at] & 0x7fffffff;
        return decoder.decode(replacements.subarray(start, replacements.indexOf(0, start)));
      }
    }
    return undefined;
  }

  // As in transformers, a grapheme of under six bytes is replaced whole, and any other a character at a time.
  const graphemes = new Intl.Segmenter();
  return (text) =>
    Array.from(graphemes.segment(text), ({ segment }) => {
      const whole = encoder.encode(segment).length < 6 ? replacement(segment) : undefined;
      return whole ?? Array.from(segment, (character) => replacement(character) ?? character).join("");
    }).join("");
}
