-- The art. Its colours are middle tones, which show on a dark floor and on a light one.

---@param main Color
---@param trim Color
---@param rows string[]
---@return table
local function sprite(main, trim, rows)
  return { rows = rows, palette = { a = main, b = trim, w = "white", k = "#1a1530" } }
end

return {
  umbra = "umbra.png",
  mite = sprite("#e0713a", "#ffb37a", {
    "..a....a..",
    "...a..a...",
    "..aaaaaa..",
    ".aabbbbaa.",
    ".awwaawwa.",
    "aawkaakwaa",
    ".aaaaaaaa.",
    "aaawaawaaa",
    "..aaaaaa..",
    ".a.a..a.a.",
  }),
  eye = sprite("#d9489a", "#f08cc4", {
    "a...aa...a",
    ".aaaaaaaa.",
    ".aawwwwaa.",
    ".awwbbwwa.",
    "aawbkkbwaa",
    "aawbkkbwaa",
    ".awwbbwwa.",
    ".aawwwwaa.",
    ".aaaaaaaa.",
    "a...aa...a",
  }),
  ram = sprite("#8492b4", "#e0a020", {
    ".bb....bb.",
    "bbbbaabbbb",
    "b.aaaaaa.b",
    "bbwwaawwbb",
    ".bwkaakwb.",
    "..aaaaaa..",
    "..aaaaaa..",
    "..akaaka..",
    "..aaaaaa..",
    "...aaaa...",
  }),
  seer = sprite("#9a62e8", "#ffd766", {
    "....aa....",
    "...aaaa...",
    "..aaaaaa..",
    "..akkkka..",
    ".akbkkbka.",
    ".akkkkkka.",
    ".aakkkkaa.",
    "aaaabbaaaa",
    "aaaabbaaaa",
    "aa.aaaa.aa",
  }),
  exit = sprite("#1fa5c6", "#a5ecff", {
    "...aaaa...",
    ".aabbbbaa.",
    ".abkkkkba.",
    "abkkbbkkba",
    "abkbkkbkba",
    "abkbkbbkba",
    "abkbkkkkba",
    ".akkbbbba.",
    ".aakkkkaa.",
    "...aaaa...",
  }),
  spit = sprite("#e0a020", "#fff0b8", {
    "....aaa.",
    "a.aabbba",
    ".aabbwba",
    "a.aabbba",
    "....aaa.",
  }),
}
