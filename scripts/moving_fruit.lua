-- Shows how to move items. board.step knows about wrapping edges, so the fruit does too.

mod = {
  description = "The fruit wanders off",
  settings = {
    every = { default = 3, min = 2, max = 20, description = "Ticks between a fruit's steps" },
    restless = { default = 15, min = 0, max = 100, description = "Chance of a turn, in percent" },
  },
}

local DIRECTIONS = { "up", "down", "left", "right" }
local headings = {} -- by item id
local waited = 0

---@param fruit Item
---@return Direction? heading
local function wander(fruit)
  local ways, heading = {}, nil
  for _, dir in ipairs(DIRECTIONS) do
    local x, y = board.step(fruit.x, fruit.y, dir)
    if x and y then
      local _, segment = snake.at(x, y)
      if segment == 1 then return headings[fruit.id] end -- it freezes with a head beside it
      if board.is_free(x, y) then table.insert(ways, dir) end
      if board.is_free(x, y) and dir == headings[fruit.id] then heading = dir end
    end
  end
  if #ways == 0 then return nil end
  if not heading or math.random(100) <= game.setting("restless") then
    heading = ways[math.random(#ways)]
  end
  local x, y = board.step(fruit.x, fruit.y, heading)
  if x and y then items.move(fruit.id, x, y) end
  return heading
end

function on_tick()
  waited = waited + 1
  if waited < game.setting("every") then return end
  waited = 0
  local next_headings = {} -- a fresh table forgets the fruit that has been eaten
  for _, id in ipairs(items.all()) do
    local item = items.get(id)
    if item and item.kind == "food" and not item.solid then next_headings[id] = wander(item) end
  end
  headings = next_headings
end

-- A dot shows where each fruit is going.
function on_draw()
  for id, heading in pairs(headings) do
    local fruit = items.get(id)
    if fruit then
      local x, y = board.step(fruit.x, fruit.y, heading)
      if x and y and board.is_free(x, y) then draw.text(x, y, "•", fruit.color or "coral") end
    end
  end
end
