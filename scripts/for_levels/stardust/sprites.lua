-- The art. Its colours are middle tones, which show on a dark floor and on a light one.

local sprites = {
  dust = {
    palette = { a = "#e0a020", b = "#ffd766" },
    rows = {
      "...........",
      "...........",
      "...........",
      ".....a.....",
      "....aba....",
      "...abbba...",
      "....aba....",
      ".....a.....",
      "...........",
      "...........",
      "...........",
    },
  },
  moon = {
    palette = { a = "#d99a1c", b = "#fff0b8", c = "#ecca72" },
    rows = {
      "....aaaa....",
      "..aabbbbaa..",
      ".abbbbbbbba.",
      ".abccbbbbba.",
      "abbccbbbcbba",
      "abbbbbbbbbba",
      "abbbbbbbbbba",
      "abbbbbcccbba",
      ".abcbbcccba.",
      ".abbbbbcbba.",
      "..aabbbbaa..",
      "....aaaa....",
    },
  },
}

-- Both looks of a hunter come from one picture: `a` is its coat, `b` its trim and `k` its pupils.
---@param name string
---@param coat Color
---@param trim Color
---@param rows string[]
local function hunter(name, coat, trim, rows)
  sprites[name] = { rows = rows, palette = { a = coat, b = trim, w = "white", k = "#1a1530" } }
  sprites[name .. "_dazzled"] =
    { rows = rows, palette = { a = "#2b7fd9", b = "#6fbcf5", w = "white", k = "white" } }
end

hunter("owl", "#a9744a", "#f0c987", {
  ".aa......aa.",
  ".aaaaaaaaaa.",
  ".awwwaawwwa.",
  ".awkkaakkwa.",
  ".awkkaakkwa.",
  ".aaaabbaaaa.",
  "aaaaabbaaaaa",
  "aaabaaaabaaa",
  "aaabbbbbbaaa",
  ".aabbbbbbaa.",
  "..aabbbbaa..",
  "...b....b...",
})

hunter("moth", "#ea6fae", "#ffd0e6", {
  "...a....a...",
  "....a..a....",
  "aa..aaaa..aa",
  "aaawwaawwaaa",
  "abawkaakwaba",
  "abbaaaaaabba",
  "aabbabbabbaa",
  ".aaaabbaaaa.",
  "..aaabbaaa..",
  ".aabaaaabaa.",
  ".abba..abba.",
  "..aa....aa..",
})

hunter("bat", "#9a62e8", "#c9a8ff", {
  "............",
  "...a....a...",
  "a..aa..aa..a",
  "aa.aaaaaa.aa",
  "abawwaawwaba",
  "abawkaakwaba",
  "abbaaaaaabba",
  "abbawaawabba",
  "ababaaaababa",
  "a.a.aaaa.a.a",
  "....a..a....",
  "............",
})

hunter("fox", "#f0682a", "#ffd9b0", {
  "aa........aa",
  "aba......aba",
  "abba....abba",
  "aaaaaaaaaaaa",
  "aaaaaaaaaaaa",
  "aawwaaaawwaa",
  "aawkaaaakwaa",
  "abaaaaaaaaba",
  ".abbaaaabba.",
  "..abbaabba..",
  "...abkkba...",
  "....aaaa....",
})

return sprites
