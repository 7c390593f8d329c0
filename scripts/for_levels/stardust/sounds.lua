-- The music, a waltz in G with six steps to a bar, and the sound effects.

local MELODY = [[
  b4 -  d5 -  g5 -  | f#5 - -  e5 d5 -  | e5 -  g5 -  c5 -  | d5 -  -  -  -  -  |
  c5 -  e5 -  a5 -  | g5 -  -  f#5 e5 - | d5 -  b4 -  g4 b4 | a4 -  -  -  -  -  |
  b4 -  d5 -  g5 -  | b5 -  -  a5 g5 -  | e5 -  g5 -  c6 -  | b5 -  -  -  g5 -  |
  a5 -  e5 -  c5 e5 | d5 -  -  f#5 a5 - | g5 -  -  d5 b4 -  | g4 -  -  -  -  -  ]]

local BASS = [[
  g2 - d3 - b3 -  | d3 - a3 - f#3 - | c3 - g3 - e3 -  | g2 - d3 - b3 -  |
  a2 - e3 - c4 -  | c3 - g3 - e3 -  | g2 - d3 - b3 -  | d3 - a3 - f#3 - |
  g2 - d3 - b3 -  | e3 - b3 - g3 -  | c3 - g3 - e3 -  | g2 - d3 - b3 -  |
  a2 - e3 - c4 -  | d3 - a3 - f#3 - | g2 - d3 - b3 -  | g2 - d3 - -  -  ]]

-- The steps keep time with the snake's, which take 160 ms each.
local TEMPO = 375

return {
  waltz = {
    tempo = TEMPO,
    volume = 0.5,
    notes = {
      { notes = MELODY, wave = "bell", fade = 0.9 },
      { notes = BASS, wave = "triangle", fade = 0.6, volume = 0.8 },
    },
  },
  -- The game's own sound for a bite would be tiring at six grains a second.
  eat = { notes = "d6", wave = "sine", fade = 0.05, slide = 5, volume = 0.3 },
  moonrise = { notes = "g4 b4 d5 g5 b5 d6", wave = "bell", tempo = 1100, fade = 0.4 },
  moonset = { notes = "d5 b4 g4", wave = "reed", tempo = 500, fade = 0.2, volume = 0.6 },
  gulp = { notes = "g3 g4", wave = "square", tempo = 800, fade = 0.12, slide = 12, volume = 0.5 },
  caught = { notes = "d5 c#5 c5 g4", wave = "reed", tempo = 520, fade = 0.3, slide = -1 },
  swept = { notes = "d5 g5 b5 - a5 b5 d6", wave = "bell", tempo = 750, fade = 0.5 },
  win = {
    notes = { "b4 d5 g5 b5 - a5 b5 - d6 - g6", "g3 - - d3 - - f#3 - - - g3" },
    wave = "bell",
    tempo = 520,
    fade = 0.8,
  },
}
