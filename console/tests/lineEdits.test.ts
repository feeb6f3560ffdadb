import assert from "node:assert/strict";
import { test } from "node:test";
import { changedPlaces, merged } from "../src/shell/lineEdits";

const text = (letters: string) => [...letters].join("\n");

for (const [base, ours, theirs, both] of [
  ["abcde", "Abcde", "abcdE", "AbcdE"],
  ["abcde", "bcde", "abcXYde", "bcXYde"],
  ["abcde", "aXcde", "aXcdeF", "aXcdeF"],
  ["abcde", "abcde", "ade", "ade"],
  ["axaxa", "aXaxa", "axaYa", "aXaYa"],
  ["abcde", "aXcde", "aYcde", undefined],
  ["abcde", "ae", "abXde", undefined],
  ["abc", "abcX", "abcY", undefined],
] as const) {
  test(`${ours} and ${theirs}, both made from ${base}, merge as ${both} in either order`, () => {
    assert.equal(merged(text(base), text(ours), text(theirs)), both && text(both));
    assert.equal(merged(text(base), text(theirs), text(ours)), both && text(both));
  });
}

test("only the places that differ are shown", () => {
  assert.deepEqual(changedPlaces(text("abcdefg"), text("abcdefX")), [[" d", " e", " f", "-g", "+X"]]);
  assert.deepEqual(changedPlaces("a", "a\n"), []);
});
