-- Shows items that glide as they move, and a drawing that glides with them by its id.

mod = {
  description = "Fruit that is near is drawn to your mouth",
  settings = { reach = { default = 4, min = 2, max = 20, description = "How far, in cells" } },
}

local DIRECTIONS = { "up", "down", "left", "right" }

---The nearest player within reach of a fruit. One that is torn between two stays where it is.
---@param fruit Item
---@return integer? id
local function puller(fruit)
  local nearest, least = nil, game.setting("reach") ^ 2 + 1
  for id = 1, game.players() do
    local x, y = snake.head(id)
    local gap = snake.alive(id) and (x - fruit.x) ^ 2 + (y - fruit.y) ^ 2 or math.huge
    if gap <= least then nearest, least = gap < least and id or nil, gap end
  end
  return nearest
end

---Moves a fruit to the free cell beside it that is nearest to the cell ahead of a snake.
---@param fruit Item
---@param id integer
local function pull(fruit, id)
  local head_x, head_y = snake.head(id)
  local mouth_x, mouth_y = board.step(head_x, head_y, snake.dir(id))
  if not mouth_x or not mouth_y then return end
  local from_x, from_y = fruit.x, fruit.y
  local least = (from_x - mouth_x) ^ 2 + (from_y - mouth_y) ^ 2
  for _, dir in ipairs(DIRECTIONS) do
    local x, y = board.step(from_x, from_y, dir)
    local gap = x and y and board.is_free(x, y) and (x - mouth_x) ^ 2 + (y - mouth_y) ^ 2
    if x and y and gap and gap < least then fruit.x, fruit.y, least = x, y, gap end
  end
  items.move(fruit.id, fruit.x, fruit.y)
end

function on_tick()
  for _, item in ipairs(items.all()) do
    local fruit = items.get(item)
    local id = fruit and fruit.kind == "food" and not fruit.solid and puller(fruit)
    if fruit and id then
      pull(fruit, id)
      -- At the snake's own speed, a fruit beside the head would ride along for ever.
      local x, y = snake.head(id)
      if math.abs(fruit.x - x) <= 1 and math.abs(fruit.y - y) <= 1 then pull(fruit, id) end
    end
  end
end

function on_draw()
  for id = 1, game.players() do
    if snake.alive(id) then
      local x, y = snake.head(id)
      draw.circle(x, y, game.setting("reach") + 0.3, "#3d9ff520", { layer = "under", id = id })
    end
  end
end
