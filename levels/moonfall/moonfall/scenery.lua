-- Joins the ground up, and puts hills and stars behind it. Drawings lie over the board's tiles, so
-- the ground is drawn too, in order to stand in front of the hills.

local scenery = {}
local pieces = {} ---@type { x: integer, y: integer, ground: string, sprite: string }[]
local has_horizon = false -- it would hide a portal, or a wall that has only its tile

local SIDES = { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 } }
local MOST_CELLS = 64 -- across and down. Beyond them, a huge map has only its tiles.
local HILL_WIDTH, HILL_HEIGHT = 8, 3 -- in cells
local UNDER = { layer = "under" }

---@param x integer
---@param y integer
---@return integer sides The sum of 1, 2, 4 and 8 for a wall above, right, below and left.
local function joined_sides(x, y)
  local sides = 0
  for i, side in ipairs(SIDES) do
    local near = board.at(x + side[1], y + side[2])
    if near == "wall" or not near then sides = sides + (1 << (i - 1)) end
  end
  return sides
end

---A number from 0 to 99 that looks random. math.random would change the game's luck.
---@param x integer
---@param y integer
---@return integer
local function scatter(x, y)
  local mixed = (x * 7919 + y * 104729 + 31) % 10007
  return mixed * mixed // 97 % 100
end

---@param x integer
---@param y integer
---@param ground string
---@return string? sprite
local function ornament(x, y, ground)
  local chance = scatter(x, y)
  if ground == "wall" and chance < 8 then return "fossil" end
  if ground == "wall" and chance < 60 then return chance < 34 and "crater" or "pits" end
  if ground ~= "floor" then return nil end
  if board.at(x, y + 1) == "wall" then return chance < 45 and "grass" or nil end
  local _, height = board.size()
  if y >= height - HILL_HEIGHT then return nil end
  if chance < 8 then return "twinkle" end
  if chance < 36 then return chance < 22 and "far_stars" or "near_star" end
end

---Call this for each new map.
function scenery.lay_out()
  -- The tile is a wall that stands alone, so one that another mod builds later looks right too.
  board.set_look({ floor = "sky", wall = "ground0" })
  pieces = {}
  local width, height = board.size()
  has_horizon = math.max(width, height) <= MOST_CELLS
  for y = 0, math.min(height, MOST_CELLS) - 1 do
    for x = 0, math.min(width, MOST_CELLS) - 1 do
      local ground = assert(board.at(x, y))
      if ground == "portal" then has_horizon = false end
      local sprites = {}
      if ground == "wall" then table.insert(sprites, "ground" .. joined_sides(x, y)) end
      sprites[#sprites + 1] = ornament(x, y, ground)
      for _, sprite in ipairs(sprites) do
        table.insert(pieces, { x = x, y = y, ground = ground, sprite = sprite })
      end
    end
  end
end

local function draw_horizon()
  local width, height = board.size()
  for glow = 2, 6 do draw.rect(0, height - glow, width, glow, "#b0609c14", UNDER) end
  for left = 0, width - 1, HILL_WIDTH do
    local x, y = left + (HILL_WIDTH - 1) / 2, height - (HILL_HEIGHT + 1) / 2
    draw.sprite(x, y, "hills", { layer = "under", size = HILL_WIDTH })
  end
end

function scenery.draw()
  if has_horizon then draw_horizon() end
  for _, piece in ipairs(pieces) do
    local is_unchanged = board.at(piece.x, piece.y) == piece.ground
    if is_unchanged then draw.sprite(piece.x, piece.y, piece.sprite, UNDER) end
  end
end

return scenery
