import assert from "node:assert/strict";
import { test } from "node:test";
import { doubtsAbout, withinFolder } from "../src/views/library/revisions";

const THERE = ["leases/flat.pdf", "a/nda.docx", "b/nda.docx", "采购合同.docx", "Socie\u0301te\u0301.txt", "site 1.pdf"];

test("a file that comes without its folder, or within another, is most likely a new version", () => {
  for (const name of ["flat.pdf", "Flat.PDF", "2027/leases/flat.pdf"])
    assert.deepEqual(doubtsAbout([name], THERE), [
      { name, candidates: ["leases/flat.pdf"], likeliest: "leases/flat.pdf" },
    ]);
});

test("a name that is only alike, or fits several, is asked about and not presumed", () => {
  const alike = {
    "flat v2.pdf": ["leases/flat.pdf"],
    "flat_final (1).pdf": ["leases/flat.pdf"],
    "shops/flat.pdf": ["leases/flat.pdf"],
    "nda.docx": ["a/nda.docx", "b/nda.docx"],
    "采购合同（修订版）.docx": ["采购合同.docx"],
  };
  for (const [name, candidates] of Object.entries(alike))
    assert.deepEqual(doubtsAbout([name], THERE), [{ name, candidates, likeliest: undefined }]);
});

test("nothing is asked of the same name, another name or format, or a document that is being sent as well", () => {
  for (const sent of [["a/nda.docx"], ["Société.txt"], ["site 2.pdf"], ["flat.docx"], ["flat.pdf", "leases/flat.pdf"]])
    assert.deepEqual(doubtsAbout(sent, THERE), []);
});

test("only a folder with its collection's name is left out of its files' names", () => {
  const named = (sent: string[], existing: string[] = []) =>
    withinFolder(
      "deals",
      sent.map((name) => ({ name })),
      existing,
    ).map((it) => it.name);
  assert.deepEqual(named(["deals/a.pdf", "deals/2026/b.pdf"], ["a.pdf"]), ["a.pdf", "2026/b.pdf"]);
  assert.deepEqual(named(["birch/a.pdf"], ["a.pdf"]), ["birch/a.pdf"]);
  assert.deepEqual(named(["deals/a.pdf", "a.pdf"]), ["deals/a.pdf", "a.pdf"]);
  assert.deepEqual(named(["deals/a.pdf"], ["deals/b.pdf"]), ["deals/a.pdf"]);
});
