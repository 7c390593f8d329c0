-- Where each picture is in sheet.png.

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
  head = tile(0, 0, 8, 3),
  body = tile(8, 0),
  corner = tile(9, 0),
  tail = tile(10, 0),
  glad_head = tile(11, 0),
  hurt_head = tile(12, 0),

  sky = tile(0, 2),
  far_stars = tile(1, 2),
  near_star = tile(2, 2),
  twinkle = tile(3, 2, 6, 3),
  grass = tile(9, 2, 2, 1.5),
  crater = tile(11, 2),
  pits = tile(12, 2),
  fossil = tile(13, 2),
  streak = tile(14, 2),
  glow = { image = "sheet.png", x = 128, y = 64, w = 32, h = 32 },
  hills = { image = "sheet.png", y = 64, w = 128, h = 48 },

  fruit = tile(0, 3, 4, 3),
  rock = tile(4, 3),
  cloud = tile(5, 3, 2, 1.5),
  thorns = tile(7, 3, 4, 2),
  shut = tile(11, 3),
  open = tile(12, 3, 4, 6),
}

for sides = 0, 15 do sprites["ground" .. sides] = tile(sides, 1) end

return sprites
