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
  path = tile(0, 3),
  violets = tile(1, 3),
  bluebells = tile(2, 3),
  alarm = tile(3, 3),
  dust = tile(4, 3, 4, 3),
  moon = tile(8, 3, 4, 5),
  halo = { image = "sheet.png", x = 208, y = 64, w = 48, h = 48 },
  firefly = tile(0, 4, 8, 4),
}

for row, skin in ipairs({ "", "moonlit_" }) do
  sprites[skin .. "head"] = tile(0, row - 1, 8, 4)
  sprites[skin .. "body"] = tile(8, row - 1)
  sprites[skin .. "corner"] = tile(9, row - 1)
  sprites[skin .. "tail"] = tile(10, row - 1)
end

for sides = 0, 15 do sprites["hedge" .. sides] = tile(sides, 2) end

---@param name string
---@param column integer
---@param row integer
---@param fps number
local function hunter(name, column, row, fps)
  sprites[name] = tile(column, row, 2, fps)
  sprites[name .. "_dazzled"] = tile(column + 2, row, 2, 8)
  sprites[name .. "_asleep"] = tile(column + 4, row, 2, 1.5)
end

hunter("owl", 0, 5, 3)
hunter("moth", 6, 5, 7)
hunter("bat", 0, 6, 5)
hunter("fox", 6, 6, 4)

return sprites
