-- A bot for matches. It eats while it has room, and otherwise takes room from the other snakes.
-- Watch it:  moonsnake play light_duel --bot rider --bot rider

---@type Direction[]
local DIRECTIONS = { "up", "down", "left", "right" }
local OPPOSITE = { up = "down", down = "up", left = "right", right = "left" }
local SIGHT = 700 -- the most cells that it weighs for one step, however big the board is
local CAUTION = 20 -- the most room that it asks for on its way to food, so that rounds end
local DOZE = { feeding = 10, racing = 65 } -- how often it just goes on in the open, in percent
local ROW = 512 -- a cell is the one number y * ROW + x

local exits = {} ---@type table<integer, integer[]> by cell: where its steps lead
local shape = "" -- of the board that `exits` is for
local safety = {} ---@type table<integer, boolean> by cell, for this tick

---@param cell integer
---@param dir Direction
---@return integer? cell nil is past the edge
local function step(cell, dir)
  local x, y = board.step(cell % ROW, cell // ROW, dir)
  return x and y * ROW + x
end

---@param cell integer
---@return integer[]
local function exits_of(cell)
  if not exits[cell] then
    exits[cell] = {}
    for _, dir in ipairs(DIRECTIONS) do exits[cell][#exits[cell] + 1] = step(cell, dir) end
  end
  return exits[cell]
end

---@param item Item?
---@return boolean
local function is_edible(item)
  return item ~= nil and not item.solid and item.points >= 0 and item.grow >= 0
end

---@param cell integer
---@return boolean
local function is_safe(cell)
  if safety[cell] == nil then
    local x, y = cell % ROW, cell // ROW
    safety[cell] = board.is_free(x, y)
      or board.at(x, y) ~= "wall" and not snake.at(x, y)
        and (not items.at(x, y) or is_edible(items.get(items.at(x, y) or 0)))
  end
  return safety[cell]
end

---@param cell integer
---@return integer
local function count_ways(cell)
  local ways = 0
  for _, exit in ipairs(exits_of(cell)) do ways = ways + (is_safe(exit) and 1 or 0) end
  return ways
end

---The cells that the other snakes can enter in this tick.
---@param id integer
---@return integer[]
local function rival_moves(id)
  local cells = {}
  for _, other in ipairs(snake.all()) do
    if other ~= id and snake.alive(other) then
      local x, y = snake.head(other)
      for _, exit in ipairs(exits_of(y * ROW + x)) do
        if is_safe(exit) then table.insert(cells, exit) end
      end
    end
  end
  return cells
end

---Spreads out from a cell and from the rivals' at one pace, and counts what it gets to first.
---@param start integer
---@param rivals integer[]
---@param enough number
---@return number room
---@return boolean is_shut_in
local function claim(start, rivals, enough)
  local queue, is_mine, room, share, is_shut_in = {}, { [start] = true }, 1, 1, true
  for _, cell in ipairs(rivals) do
    if cell == start then share = 0.3 end -- the heads might meet
    if is_mine[cell] == nil then queue[#queue + 1], is_mine[cell] = cell, false end
  end
  table.insert(queue, start)
  for _, cell in ipairs(queue) do -- the list grows while we walk along it
    if room >= enough or #queue >= SIGHT then return math.min(room, enough) * share, false end
    local mine = is_mine[cell]
    for _, exit in ipairs(exits_of(cell)) do
      if is_mine[exit] == nil and is_safe(exit) then
        queue[#queue + 1], is_mine[exit] = exit, mine
        if mine then room = room + 1 end
      elseif mine and is_mine[exit] == false then
        is_shut_in = false
      end
    end
  end
  return room * share, is_shut_in
end

---The first step towards the nearest thing to eat.
---@param x integer
---@param y integer
---@return Direction?
local function toward_food(x, y)
  local nearest, least = nil, math.huge
  for _, id in ipairs(items.all()) do
    local item = assert(items.get(id))
    local distance = math.abs(item.x - x) + math.abs(item.y - y)
    if is_edible(item) and distance < least then nearest, least = item, distance end
  end
  return nearest and (board.path(x, y, nearest.x, nearest.y))
end

---Whether there is nothing in or beside a cell, and no rival about to be.
---@param cell integer?
---@param rivals integer[]
---@return boolean
local function is_clear(cell, rivals)
  if not cell then return false end
  for _, other in ipairs(rivals) do
    local distance = math.abs(other % ROW - cell % ROW) + math.abs(other // ROW - cell // ROW)
    if distance <= 2 then return false end
  end
  return is_safe(cell) and count_ways(cell) == 3
end

---@param id integer
---@return Direction?
function steer(id)
  local now = ("%s %d %d"):format(board.wrap(), board.size())
  if now ~= shape then exits, shape = {}, now end
  safety = {}
  local x, y = snake.head(id)
  local head, heading, rivals = y * ROW + x, snake.dir(id), rival_moves(id)
  local food = toward_food(x, y)
  -- The dice leave a person a chance, and keep two of its kind from mirroring into a draw.
  local is_dozing = math.random(100) <= (food and DOZE.feeding or DOZE.racing)
  if is_dozing and count_ways(head) == 3 and is_clear(step(head, heading), rivals) then return end

  local enough = food and math.min(2 * snake.length(id), CAUTION) or math.huge
  local best, best_score, tried = heading, -math.huge, { [OPPOSITE[heading]] = true }
  for _, dir in ipairs({ food or heading, heading, table.unpack(DIRECTIONS) }) do
    local cell = not tried[dir] and step(head, dir)
    tried[dir] = true
    if cell and is_safe(cell) then
      local room, is_shut_in = claim(cell, rivals, enough)
      -- By itself it keeps to the walls, so as to waste no cell.
      local style = is_shut_in and -2 * count_ways(cell) or dir == heading and 3 or 0
      local score = room + style + math.random()
      if score > best_score or room >= enough then best, best_score = dir, score end
      if room >= enough then break end -- nothing could be better
    end
  end
  if best ~= heading then return best end
end
