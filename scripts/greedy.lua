-- A bot that takes the shortest way to the nearest food, unless that way looks like a trap.
-- Watch it:  moonsnake play box --bot greedy

local DIRECTIONS = { "up", "down", "left", "right" }
local OPPOSITE = { up = "down", down = "up", left = "right", right = "left" }
local SIGHT = 300 -- the most cells that it looks at in one go, however big the board is
local FAR = 50 -- in steps

---@param item Item?
---@return boolean
local function is_harmful(item)
  return item ~= nil and (item.solid or item.points < 0 or item.grow < 0)
end

---@param x integer
---@param y integer
---@return boolean
local function is_safe(x, y)
  if board.is_free(x, y) then return true end
  if board.at(x, y) == "wall" or snake.at(x, y) then return false end
  return not is_harmful(items.get(items.at(x, y) or 0)) -- no item has the id 0
end

---Lists about `most` safe cells, nearest first, each with the first step of the way there.
---@param x integer
---@param y integer
---@param most integer
---@return { x: integer, y: integer, first: Direction? }[]
local function explore(x, y, most)
  local width = board.size()
  local found, seen = { { x = x, y = y } }, { [y * width + x] = true }
  for _, at in ipairs(found) do -- the list grows while we walk along it
    if #found >= most then break end
    for _, dir in ipairs(DIRECTIONS) do
      local nx, ny = board.step(at.x, at.y, dir)
      if nx and ny and not seen[ny * width + nx] then
        seen[ny * width + nx] = true
        if is_safe(nx, ny) then table.insert(found, { x = nx, y = ny, first = at.first or dir }) end
      end
    end
  end
  return found
end

---The first step of the plain way to a cell, up or down and then across, if all of it is safe.
---@param x integer
---@param y integer
---@param to Cell
---@return Direction?
local function beeline(x, y, to)
  local first = y > to.y and "up" or y < to.y and "down" or x > to.x and "left" or "right"
  while x ~= to.x or y ~= to.y do
    if y ~= to.y then y = y + (y < to.y and 1 or -1) else x = x + (x < to.x and 1 or -1) end
    if not is_safe(x, y) or board.at(x, y) == "portal" then return nil end
  end
  return first
end

---The first step towards the nearest item that does no harm.
---@param x integer
---@param y integer
---@return Direction?
local function toward_food(x, y)
  local nearest, least, has_hazards = nil, math.huge, false
  for _, id in ipairs(items.all()) do
    local item = items.get(id)
    if not item or is_harmful(item) then
      has_hazards = true
    else
      local distance = math.abs(item.x - x) + math.abs(item.y - y)
      if distance < least then nearest, least = item, distance end
    end
  end
  if has_hazards then -- board.path is quick, but it walks straight through items
    for _, cell in ipairs(explore(x, y, SIGHT)) do
      if cell.first and items.at(cell.x, cell.y) then return cell.first end
    end
  end
  if not nearest then return nil end
  -- To find something far away, board.path has to search most of the board.
  return least > FAR and beeline(x, y, nearest) or (board.path(x, y, nearest.x, nearest.y))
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
  local heading = snake.dir(id)
  local wanted = toward_food(x, y) or heading
  local enough = math.min(2 * snake.length(id), SIGHT)

  -- Room to move matters most, then keeping clear of other heads.
  local best, best_score = heading, 0
  for _, dir in ipairs({ wanted, heading, table.unpack(DIRECTIONS) }) do
    local nx, ny = board.step(x, y, dir)
    local can_turn = dir ~= OPPOSITE[heading] or snake.length(id) == 1
    if can_turn and nx and ny and is_safe(nx, ny) then
      local score = math.min(#explore(nx, ny, enough), enough)
      if is_contested(nx, ny, id) then score = score / 2 end
      if score > best_score then best, best_score = dir, score end
      if score == enough then break end -- nothing could be better
    end
  end
  if best ~= heading then return best end -- returning nothing goes straight on
end
