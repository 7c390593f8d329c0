-- Gives a maze its paths and hedges, and scatters flowers and fireflies over them.

local scenery = {}
local pieces = {} ---@type { x: integer, y: integer, ground: string, sprite: string }[]

local MOST_CELLS = 64 -- across and down. Beyond them, a huge map has only its tiles.
local UNDER = { layer = "under" }

local WALLS = {} -- a picture for each way in which a wall can join its neighbours
for sides = 0, 15 do WALLS[sides + 1] = "hedge" .. sides end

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
  local is_open_below = board.at(x, y + 1) == "floor" -- there, the hedge shows its dark side
  if ground ~= "wall" then return nil end
  if chance < 8 then return "firefly" end
  if chance < 22 and not is_open_below then return chance < 15 and "violets" or "bluebells" end
end

---Call this for each new map.
function scenery.lay_out()
  board.set_look({ floor = "path", wall = WALLS })
  pieces = {}
  local width, height = board.size()
  for y = 0, math.min(height, MOST_CELLS) - 1 do
    for x = 0, math.min(width, MOST_CELLS) - 1 do
      local ground = assert(board.at(x, y))
      local sprite = ornament(x, y, ground)
      if sprite then table.insert(pieces, { x = x, y = y, ground = ground, sprite = sprite }) end
    end
  end
end

function scenery.draw()
  for _, piece in ipairs(pieces) do
    local is_unchanged = board.at(piece.x, piece.y) == piece.ground
    if is_unchanged then draw.sprite(piece.x, piece.y, piece.sprite, UNDER) end
  end
end

return scenery
