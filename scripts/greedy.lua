-- A bot that takes the shortest way to the nearest food, unless that way looks like a trap.
-- Watch it:  moonsnake play box --bot greedy

local DIRECTIONS = { "up", "down", "left", "right" }
local OPPOSITE = { up = "down", down = "up", left = "right", right = "left" }
local ENOUGH_ROOM = 150 -- counting stops here, so a huge snake thinks no longer than a big one

---Whether a head can enter a cell and come to no harm.
---@param x integer? nil is past the edge
---@param y integer?
---@return boolean
local function is_safe(x, y)
  if not x or not y or board.at(x, y) == "wall" or snake.at(x, y) then return false end
  local id = items.at(x, y)
  local item = id and items.get(id)
  return not item or not (item.solid or item.points < 0 or item.grow < 0)
end

---Counts the safe cells that can be reached from a cell, up to `enough`.
---@param x integer
---@param y integer
---@param enough integer
---@return integer
local function room_at(x, y, enough)
  local width = board.size()
  local found, seen = { { x, y } }, { [y * width + x] = true }
  for _, cell in ipairs(found) do -- the list grows while we walk along it
    if #found >= enough then return enough end
    for _, dir in ipairs(DIRECTIONS) do
      local nx, ny = board.step(cell[1], cell[2], dir)
      if nx and not seen[ny * width + nx] then
        seen[ny * width + nx] = true
        if is_safe(nx, ny) then found[#found + 1] = { nx, ny } end
      end
    end
  end
  return #found
end

---The nearest item worth having, as the crow flies.
---@param x integer
---@param y integer
---@return Item?
local function nearest_food(x, y)
  local nearest, least = nil, math.huge
  for _, id in ipairs(items.all()) do
    local item = items.get(id)
    if item and not item.solid and (item.kind == "food" or item.points > 0) then
      local distance = math.abs(item.x - x) + math.abs(item.y - y)
      if distance < least then nearest, least = item, distance end
    end
  end
  return nearest
end

---Whether the head of another snake could enter a cell in this tick.
---@param x integer
---@param y integer
---@param id integer
---@return boolean
local function is_contested(x, y, id)
  for _, dir in ipairs(DIRECTIONS) do
    local nx, ny = board.step(x, y, dir)
    if nx and ny then
      local other, segment = snake.at(nx, ny)
      if segment == 1 and other ~= id then return true end
    end
  end
  return false
end

function steer(id)
  local x, y = snake.head(id)
  local heading, food = snake.dir(id), nearest_food(x, y)
  local wanted = food and board.path(x, y, food.x, food.y) or heading
  local enough = math.min(2 * snake.length(id), ENOUGH_ROOM)

  -- Room to move matters most, then keeping clear of other heads, then the food.
  local best, best_score = heading, -math.huge
  for _, dir in ipairs(DIRECTIONS) do
    local nx, ny = board.step(x, y, dir)
    if dir ~= OPPOSITE[heading] and nx and ny and is_safe(nx, ny) then
      local score = 4 * room_at(nx, ny, enough)
      if is_contested(nx, ny, id) then score = score - 2 end
      if dir == wanted then score = score + 1 end
      if score > best_score then best, best_score = dir, score end
    end
  end
  if best ~= heading then return best end -- returning nothing goes straight on
end
