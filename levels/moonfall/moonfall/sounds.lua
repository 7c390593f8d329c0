-- The music, a slow tune in F with eight steps to a bar, and the sound effects.

local MELODY = [[
  a4 -  c5 -  g5 -  -  f5 | e5 -  -  -  c5 -  -  -  | d5 -  f5 -  c5 -  -  a4 |
  bb4 - -  -  -  -  -  -  | a4 -  c5 -  g5 -  -  a5 | e5 -  -  -  g5 -  -  -  |
  f5 -  d5 -  bb4 - d5 -  | c5 -  -  -  -  -  -  -  | -  -  -  -  -  -  -  -  |
  -  -  -  -  e5 -  c5 -  | d5 -  -  -  -  -  -  -  | -  -  -  -  f5 -  d5 -  |
  c5 -  -  a4 -  -  f5 -  | e5 -  -  c5 -  -  g4 -  | bb4 - d5 -  f5 -  d5 -  |
  g4 -  -  -  -  -  -  -  ]]

local CHORDS = [[
  f3 c4 a4 c4 - - - - | a2 e3 c4 e3 - - - - | d3 a3 f4 a3 - - - - | bb2 f3 d4 f3 - - - - |
  f3 c4 a4 c4 - - - - | c3 g3 e4 g3 - - - - | bb2 f3 d4 f3 - - - - | c3 g3 e4 g3 - - - - |
]]

return {
  drift = {
    tempo = 140,
    volume = 0.45,
    notes = {
      { notes = MELODY, wave = "bell", fade = 1.8 },
      { notes = CHORDS:rep(2), wave = "sine", fade = 1.4, volume = 0.7 },
    },
  },
  eat = { notes = "f5 c6", wave = "bell", tempo = 900, fade = 0.25 },
  scrape = { notes = "f3 e3", wave = "noise", tempo = 900, fade = 0.1, volume = 0.6 },
  thud = { notes = "f3", wave = "triangle", fade = 0.16, slide = -12 },
  puff = { notes = "c7", wave = "noise", fade = 0.25, slide = -7, volume = 0.35 },
  open = { notes = "- - f5 a5 c6 f6", wave = "bell", tempo = 800, fade = 0.6 },
  win = {
    notes = { "a4 c5 g5 f5 - a5", "f3 - c4 - - f4" },
    wave = "bell",
    tempo = 480,
    fade = 0.9,
  },
}
