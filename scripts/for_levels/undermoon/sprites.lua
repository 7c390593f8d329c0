-- Where each picture is in the two images.

---A picture on the sheet, which is a grid of 16 by 16 pixels. Further frames lie to its right.
---@param column integer
---@param row integer
---@param frames integer?
---@param fps number?
---@return Sprite
local function tile(column, row, frames, fps)
  local x, y = 16 * column, 16 * row
  return { image = "sheet.png", x = x, y = y, w = 16, h = 16, frames = frames, fps = fps }
end

local sprites = {
  head = tile(0, 0, 8, 4),
  body = tile(8, 0),
  corner = tile(9, 0),
  tail = tile(10, 0),
  hurt_head = tile(11, 0),
  thorny_head = tile(0, 1, 8, 4),
  thorny_body = tile(8, 1),
  thorny_corner = tile(9, 1),
  thorny_tail = tile(10, 1),

  floor = tile(0, 3),
  pebbles = tile(1, 3),
  crack = tile(2, 3),
  crystal = tile(4, 3, 4, 3),
  toadstools = tile(8, 3, 4, 2),

  mite = tile(0, 4, 2, 6),
  ram = tile(2, 4, 2, 3),
  seer = tile(4, 4, 4, 4),
  eye = tile(0, 5, 8, 3),
  umbra = { image = "umbra.png", h = 56, frames = 4, fps = 6 },
  angry_umbra = { image = "umbra.png", y = 56, frames = 4, fps = 12 },

  exit = tile(8, 4, 4, 8),
  spit = tile(8, 5, 2, 12),
  heart = tile(10, 5, 2, 3),
  blast = tile(12, 5),
  glow = { image = "sheet.png", x = 224, y = 0, w = 32, h = 32 },
  nova = { image = "sheet.png", x = 208, y = 48, w = 48, h = 48 },
}

for sides = 0, 15 do sprites["rock" .. sides] = tile(sides, 2) end

return sprites
