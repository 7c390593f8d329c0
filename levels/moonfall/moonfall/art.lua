-- How it all looks. Each sprite has a rim or a middle tone that shows in both themes.

local art = {}

local GATE = {
  ".....aaaaaa.....",
  "...aabbbbbbaa...",
  "..abbbssssbbba..",
  ".abbssssssssbba.",
  ".abssssmmsstsba.",
  "abbsssmmsssssbba",
  "abssssmmssssssba",
  "abssssmmssssssba",
  "abssssmmmssmssba",
  "absssssmmmmsssba",
  "abstssssssssssba",
  "abssssssssstssba",
  "absssstsssssssba",
  "abssssssssssssba",
  "abssssssssssssba",
  "aaaaaaaaaaaaaaaa",
}

art.sprites = {
  shut = {
    rows = GATE,
    palette = { a = "#6a7199", b = "#9aa1c4", s = "#6a719930", t = "#6a719930", m = "#8b92b8" },
  },
  open = {
    rows = GATE,
    palette = { a = "#c98200", b = "#ffd772", s = "#4636b8", t = "white", m = "#fff3c4" },
  },
  rock = {
    rows = {
      "...oooooooooo...",
      "..ollllllllllo..",
      ".ollllrrrrrrrro.",
      "olllrrrrrrddrrdo",
      "ollrrrrrrdddlrdo",
      "olrrdddrrrllrrdo",
      "olrddddlrrrrrrdo",
      "olrddddlrrrrrrdo",
      "olrrdlllrrrrrrdo",
      "olrrrrrrrrrrrrdo",
      "olrrrrrrrdddrrdo",
      "olrrdrrrrdddlrdo",
      "orrrrlrrrrllrddo",
      ".orrrrrrrrrrddo.",
      "..oddddddddddo..",
      "...oooooooooo...",
    },
    palette = { o = "#6b4a35", d = "#a67c58", r = "#cfa67a", l = "#ecd0a6" },
  },
  cloud = {
    rows = {
      ".....ooooo......",
      "....owwwwwo.oo..",
      "..oowwwwwwwowwo.",
      ".owwwwwwwwwwwwwo",
      "owwwwwwwwwwwwwwo",
      "owwwwwwwwwwwwwwo",
      "owwwwwwwwwwwwwso",
      "owwwwwwwwwwwwwso",
      "oswwwwwwwwwwwsso",
      "osswwwswwwwsssso",
      ".ossssssssssssso",
      "..oossssosssooo.",
      "....oooo.ooo....",
      "................",
      "................",
      "................",
    },
    palette = { o = "#7f9bd6", w = "#f4f7ff", s = "#c3d2f5" },
  },
  thorns = {
    rows = {
      "................",
      ".......ld.......",
      ".......ld.......",
      ".......ld.......",
      "..l...llpd...d..",
      "..l...llpd...d..",
      "..ld..llpd..ld..",
      ".lld..llpd..lpd.",
      ".llpd.lppd.llpd.",
      ".llpdllppddllpd.",
      ".lppdllppddlppd.",
      "llppdlpppddlppdd",
      "llppdlppppdlppdd",
      "lpppdlppppdlpppd",
      "lpppdlppppdlpppd",
      "dddddddddddddddd",
    },
    palette = { l = "#ff9ad5", p = "#dd45a8", d = "#962a7c" },
  },
}

art.items = {}
for _, kind in ipairs({ "rock", "cloud", "thorns" }) do
  art.items[kind] = { kind = kind, sprite = kind, solid = true }
end

---@param gate Cell
---@param is_open boolean
function art.draw_gate(gate, is_open)
  -- With an id, the glow swells as the gate opens.
  draw.circle(gate.x, gate.y, is_open and 0.7 or 0, "#ffc94d40", { layer = "under", id = "glow" })
  -- A rock would hide it, so then it shows small on the rock.
  local options = items.at(gate.x, gate.y) and { size = 0.6 } or { layer = "under" }
  draw.sprite(gate.x, gate.y, is_open and "open" or "shut", options)
end

---A whole fall takes one tick, so it leaves a trail: the shape where it began, and a streak below.
---@param fall Fall
function art.draw_fall(fall)
  local under = { layer = "under" }
  for _, cell in ipairs(fall.from) do
    draw.circle(cell.x, cell.y, 0.3, "#8fa3e848", under)
    for step = 1, fall.depth * 4 do
      local width = 0.06 + 0.2 * step / (fall.depth * 4)
      draw.rect(cell.x + (1 - width) / 2, cell.y + step / 4 + 0.25, width, 0.25, "#8fa3e838", under)
    end
  end
end

return art
