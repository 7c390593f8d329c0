-- The music, in D minor with eight steps to a bar, and the sound effects.

local caves = {
  tempo = 170,
  volume = 0.55,
  notes = {
    {
      wave = "bell",
      fade = 1.4,
      notes = [[
        d5 -  -  a4 -  -  f5 e5 | d5 -  -  -  -  -  -  -  | d5 -  -  bb4 - -  g5 f5 |
        e5 -  -  -  c#5 - -  -  | f5 -  -  d5 -  -  a5 g5 | f5 -  -  -  d5 -  -  -  |
        g5 -  f5 -  e5 -  bb4 - | a4 -  -  -  -  -  -  -  | -  -  -  -  a4 -  c5 -  |
        d5 -  -  f5 -  -  d5 -  | bb4 - -  -  g4 -  bb4 - | a4 -  -  -  -  -  c#5 - ]],
    },
    {
      wave = "triangle",
      fade = 1.2,
      volume = 0.8,
      notes = [[
        d3 - a3 - d3 - a3 - | bb2 - f3 - bb2 - f3 - | g2 - d3 - g2 - d3 - | a2 - e3 - a2 - e3 - |
        d3 - a3 - d3 - a3 - | bb2 - f3 - bb2 - f3 - | g2 - d3 - g2 - d3 - | a2 - e3 - a2 - e3 - |
        f2 - c3 - f3 - c3 - | bb2 - f3 - bb2 - f3 - | g2 - d3 - g2 - d3 - | a2 - e3 - a2 - e3 - ]],
    },
    -- Water drips, once in three bars.
    {
      wave = "sine",
      fade = 0.08,
      slide = 7,
      volume = 0.3,
      notes = (("- "):rep(13) .. "a6 " .. ("- "):rep(10)):rep(4),
    },
  },
}

local lair = {
  tempo = 300,
  volume = 0.5,
  notes = {
    {
      wave = "reed",
      volume = 0.55,
      notes = [[
        d4 ~ ~ a4 ~ ~ g#4 a4 | f4 ~ ~ ~ d4 ~ - - | eb4 ~ ~ bb4 ~ ~ a4 bb4 | g4 ~ ~ ~ eb4 ~ - - |
        d5 ~ ~ a4 ~ ~ f4 a4 | bb4 ~ ~ ~ f4 ~ d4 ~ | g4 ~ bb4 ~ a4 ~ g4 ~ | e4 ~ ~ ~ c#4 ~ - - ]],
    },
    {
      wave = "triangle",
      fade = 0.3,
      notes = ("d3 d3 a2 d3 "):rep(4) .. ("eb3 eb3 bb2 eb3 "):rep(4) .. ("d3 d3 a2 d3 "):rep(2)
        .. ("bb2 bb2 f3 bb2 "):rep(2) .. ("g2 g2 d3 g2 "):rep(2) .. ("a2 a2 e3 a2 "):rep(2),
    },
    { wave = "noise", fade = 0.07, volume = 0.4, notes = ("c3 - c7 - c3 c3 c7 - "):rep(8) },
  },
}

return {
  caves = caves,
  lair = lair,
  spit = { notes = "a5", wave = "reed", fade = 0.09, slide = -12, volume = 0.6 },
  nova = {
    notes = { "d4", { notes = "d5", wave = "noise", volume = 0.6 } },
    fade = 0.4,
    slide = 19,
  },
  struck = { notes = "g4", wave = "noise", fade = 0.07, volume = 0.7 },
  slain = { notes = "a4 d5 a5", wave = "square", tempo = 1500, fade = 0.1, volume = 0.5 },
  omen = { notes = "d4 g#4", wave = "reed", tempo = 700, fade = 0.18, volume = 0.6 },
  blast = { notes = "d3", wave = "noise", fade = 0.22, slide = -10, volume = 0.7 },
  wound = { notes = "f3", wave = "saw", fade = 0.25, slide = -9 },
  cleared = { notes = "d5 f5 a5 d6", wave = "bell", tempo = 700, fade = 0.5 },
  win = {
    notes = { "d5 a4 d5 f#5 - e5 f#5 a5 - d6", "d3 - - a3 - - - f#3 - d3" },
    wave = "bell",
    tempo = 480,
    fade = 0.8,
  },
}
