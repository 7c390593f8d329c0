-- A bot steers one snake. It can read the game, but cannot change it.

---@type Direction[]
local DIRECTIONS = { "up", "down", "left", "right" }

-- The first step of the shortest way from (x, y) to any food, or nil.
---@param x integer
---@param y integer
---@return Direction?
local function toward_food(x, y)
  local best, shortest = nil, math.huge
  for _, id in ipairs(items.all()) do
    local item = items.get(id)
    if item and item.kind == "food" then
      local dir, distance = board.path(x, y, item.x, item.y)
      if dir and distance < shortest then
        best, shortest = dir, distance
      end
    end
  end
  return best
end

-- Any direction that leads to a free cell.
---@param x integer
---@param y integer
---@return Direction?
local function out_of_trouble(x, y)
  for _, dir in ipairs(DIRECTIONS) do
    local next_x, next_y = board.step(x, y, dir)
    if next_x and board.is_free(next_x, next_y) then
      return dir
    end
  end
end

-- Runs before every tick. Return a direction, or nil to go straight on.
-- This bot never looks ahead, so it traps itself. Can you do better?
---@param id integer
---@return Direction?
function steer(id)
  local x, y = snake.head(id)
  return toward_food(x, y) or out_of_trouble(x, y)
end
