-- A bot that fills every cell of an open board with even sides, and wastes little time over it.
-- Watch it:  moonsnake play open30 --bot filler
--
-- It treats the board as one-way streets: rows run right and left by turns, columns up and down.
-- A cell then has two exits, and only one other cell leads to the same two. (On the rim it has
-- one exit, and no other cell leads there.)
--
-- Why it cannot die: each segment but the tail was entered from the segment behind it, never from
-- the head. So the body can block one exit, by way of that other cell, but not both. At worst the
-- way on is the tail's cell, which holds no food, so the tail leaves it in time.
--
-- Why it always finishes: see `follow_streets`. All the rest is there for speed.

local DIRECTIONS = { "up", "down", "left", "right" }
local WALL, NEVER = math.huge, -math.huge -- stand-ins for the time of a visit

-- What each step of a route pays or earns, found by trial on 30 x 30. A segment's youth runs from
-- 0 at the tail to 1 at the head.
local STEP = 2
local OPEN_SIDE = 1.2 -- for each free cell beside it: hugging the body keeps the space in one piece
local OLD_SIDE = 2.6 -- for each segment beside it, times 1 - youth
local LANE, YOUNG_LANE = -2, -6 -- where the body blocks an exit: such cells are slow to reach later
local RIM_LANE, OWN_LANE = -4.8, -3.8 -- the same along the rim, and along the route itself
local BRIEF_POCKET = 0.4 -- for each tick that it walls off some free cells
local LASTING_POCKET = 600
local PER_CELL_TO_GO = 2.4 -- a guess at the cost of the rest of the way
local TIDY_FROM = 0.4 -- the share of the board at which the snake's shape counts in full

local BRIEF = 200 -- the most ticks for which a pocket may stay closed
local CRAMPED = 40 -- with fewer free cells than this, it closes none
local REPLAN = 16 -- ticks; the moving tail opens ways that the last search could not wait for
local SIGHT = 2000 -- the most cells in one search, however big the board is

-- A cell is the number `row * stride + column`. Both count from 1, inside a ring of WALL.
local left, top, stride, area = 0, 0, 0, 0
local on_streets ---@type boolean? nil until the first look at the board
local flow = 1 -- -1 turns every street round
local now, length, last_meal, rim_visited = 0, 0, 0, NEVER
local wanted, wanted_since = 0, 0 -- the item that careful play is after
local visited = {} ---@type number[] when the head was last on each cell
local pocket_allowance, tidiness = 0, 0 -- BRIEF and TIDY_FROM, as they apply at this length
local route, route_expires = {}, 0 -- the route maps each of its cells to the next

---@param x integer
---@param y integer
---@return integer cell
local function cell_at(x, y)
  return (y - top + 1) * stride + x - left + 1
end

---The two steps that the streets allow from a cell. One may lead into a wall.
---@param cell integer
---@return integer along_row, integer along_column
local function exits(cell)
  return cell // stride % 2 == 1 and flow or -flow, (cell % 2 == 1 and -flow or flow) * stride
end

---Measures the floor, and tells whether it is one plain rectangle with even sides.
---@return boolean
local function survey()
  local width, height = board.size()
  local right, bottom, tile_at = -1, -1, board.at
  left, top = width, height
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local tile = tile_at(x, y)
      if tile == "portal" then return false end
      if tile == "floor" then
        area, bottom = area + 1, y
        if x < left then left = x end
        if x > right then right = x end
        if y < top then top = y end
      end
    end
  end
  width, height = right - left + 1, bottom - top + 1
  if area ~= width * height or width % 2 == 1 or height % 2 == 1 then return false end
  stride = width + 2
  for cell = 0, stride * (height + 2) - 1 do visited[cell] = WALL end
  for y = top, bottom do
    for cell = cell_at(left, y), cell_at(right, y) do visited[cell] = NEVER end
  end
  return true
end

---@param cell integer
local function visit(cell)
  now = now + 1
  visited[cell] = now
  local step, other = exits(cell)
  if visited[cell + step] == WALL or visited[cell + other] == WALL then rim_visited = now end
end

---Learns the body afresh, and tells whether it lies along the streets, one way round or the other.
---@param id integer
---@return boolean
local function read_body(id)
  if length > 50000 then return false end -- too long to read in one tick
  local previous
  now, route = now + 1, {}
  for i = length, 1, -1 do
    local cell = cell_at(snake.segment(i, id))
    if (visited[cell] or WALL) == WALL then return false end
    if previous then
      local step, row_step, column_step = cell - previous, exits(previous)
      if step ~= row_step and step ~= column_step then
        if i < length - 1 or step ~= -row_step and step ~= -column_step then return false end
        flow = -flow
      end
    end
    visit(cell)
    previous = cell
  end
  return true
end

---A step closes a pocket of free cells when the body is in the 2 x 2 square ahead, on the side of
---the other exit, or when it brings the snake to the rim a second time.
---@param cell integer where the step lands
---@param step integer
---@param other integer the step not taken
---@return number visit the pocket stays closed until the tail has passed this visit
local function pocket_seal(cell, step, other)
  local ahead = visited[cell + step]
  if ahead == WALL then return rim_visited end
  return math.max(ahead, visited[cell + other], visited[cell + step + other])
end

---What a step to a free cell costs, with an eye to the shape that it leaves.
---@param from integer
---@param step integer
---@param other integer the step not taken
---@param gone integer the last visit that the tail has passed by then
---@param doubles_back boolean? whether the route may have used the other exit
---@return number
local function step_cost(from, step, other, gone, doubles_back)
  local cell, blocker, shape = from + step, visited[from + other], 0
  if blocker == WALL then
    shape = RIM_LANE
  elseif blocker > gone then
    shape = LANE + YOUNG_LANE * (blocker - gone) / length
  elseif doubles_back then
    shape = OWN_LANE
  else
    local closed_for = pocket_seal(cell, step, other) - gone
    if closed_for > pocket_allowance then return LASTING_POCKET end
    if closed_for > 0 then shape = BRIEF_POCKET * closed_for end
  end
  for side = -1, 1 do
    local youth = (visited[cell + (side == 0 and step or side * other)] - gone) / length
    if youth < 1 then shape = shape + (youth <= 0 and OPEN_SIDE or OLD_SIDE * (1 - youth)) end
  end
  return STEP + tidiness * shape
end

---Searches (A*) for a cheap route, knowing that the tail moves on meanwhile. When the goal is out
---of reach or out of sight, the route ends as near to it as it can.
---@param head integer
---@param goal integer
---@return table<integer, integer> route
local function plan(head, goal)
  local goal_row, goal_column = goal // stride, goal % stride
  local costs, steps, came_from, settled = { [head] = 0 }, { [head] = 0 }, {}, {}
  local queues, rank, last_rank = { [0] = { head } }, 0, 0 -- cells to look at, by rounded cost
  local nearest, least, sight = head, math.huge, SIGHT

  ---@param from integer
  ---@param step integer
  ---@param other integer
  local function try(from, step, other)
    local cell, gone = from + step, now - length + steps[from]
    if visited[cell] > gone or settled[cell] then return end
    local cost = costs[from] + step_cost(from, step, other, gone, settled[from + other])
    if cost >= (costs[cell] or math.huge) then return end
    costs[cell], steps[cell], came_from[cell] = cost, steps[from] + 1, from
    local to_go = math.abs(cell // stride - goal_row) + math.abs(cell % stride - goal_column)
    if to_go < least then nearest, least = cell, to_go end
    local its_rank = (cost + PER_CELL_TO_GO * to_go) // 1
    if its_rank < rank then rank = its_rank end
    if its_rank > last_rank then last_rank = its_rank end
    local queue = queues[its_rank]
    if queue then queue[#queue + 1] = cell else queues[its_rank] = { cell } end
  end

  while rank <= last_rank and sight > 0 and not settled[goal] do
    local cell = queues[rank] and table.remove(queues[rank])
    if not cell then
      rank = rank + 1
    elseif not settled[cell] then
      settled[cell], sight = true, sight - 1
      local row_step, column_step = exits(cell)
      try(cell, row_step, column_step)
      try(cell, column_step, row_step)
    end
  end
  local found = {}
  while nearest ~= head do found[came_from[nearest]], nearest = nearest, came_from[nearest] end
  return found
end

---@param item Item?
---@return boolean
local function is_harmful(item)
  return item ~= nil and (item.solid or item.points < 0 or item.grow < 0)
end

---@param x integer
---@param y integer
---@return Item?
local function nearest_food(x, y)
  local nearest, least = nil, math.huge
  for i, id in ipairs(items.all()) do
    if i > SIGHT then break end
    local item = items.get(id) --[[@as Item]]
    local distance = math.abs(item.x - x) + math.abs(item.y - y)
    if distance < least and not is_harmful(item) then nearest, least = item, distance end
  end
  return nearest
end

---Picks one of the head's two exits.
---@param x integer
---@param y integer
---@return integer step
local function follow_streets(x, y)
  local head, gone = cell_at(x, y), now - length
  local step, other = exits(head)
  if visited[head + step] > visited[head + other] then step, other = other, step end
  -- The exit unused for longer is safe: a free cell if there is one, or else the tail's. Taking it
  -- every time also finds any food, since a cell that is visited again and again passes that on
  -- to both its exits, and the streets lead everywhere. So no run of poor plans can starve the bot.
  if visited[head + other] > gone or now - last_meal > 2 * area then return step end

  if now >= route_expires or not route[head] then
    local food = nearest_food(x, y)
    route, route_expires = food and plan(head, cell_at(food.x, food.y)) or {}, now + REPLAN
  end
  if route[head] == head + other then step, other = other, step end
  -- The search does not see the pockets that a route makes with itself. The other exit makes none.
  if pocket_seal(head + step, step, other) - gone > pocket_allowance then
    step, route_expires = other, now
  end
  return step
end

---@param x integer?
---@param y integer?
---@return boolean
local function is_safe(x, y)
  if not x or not y then return false end
  if board.is_free(x, y) then return true end
  if board.at(x, y) == "wall" or snake.at(x, y) then return false end
  return not is_harmful(items.get(items.at(x, y) or 0))
end

---The move along the streets, or nil if a mod has made them unfit.
---@param id integer
---@return Direction?
local function street_move(id)
  -- A snake with growth due cannot count on its tail to make way, so it closes no pockets.
  local is_growing = snake.length(id) > length and (last_meal ~= now or pocket_allowance == 0)
  length = snake.length(id)
  pocket_allowance = is_growing and 0 or math.max(0, math.min(BRIEF, area - length - CRAMPED))
  tidiness = math.min(1, length / (TIDY_FROM * area))
  local x, y = snake.head(id)
  local head, tail = cell_at(x, y), cell_at(snake.segment(length, id))
  local is_as_expected = visited[head] == now and visited[tail] == now - length + 1
  if not is_as_expected and not read_body(id) then return nil end

  local step = follow_streets(x, y)
  local dir = step == 1 and "right" or step == -1 and "left" or step > 0 and "down" or "up"
  local cell, next_x, next_y = head + step, board.step(x, y, dir)
  if cell ~= tail and not is_safe(next_x, next_y) then return nil end
  visit(cell)
  if not board.is_free(next_x, next_y) and cell ~= tail then last_meal, route_expires = now, now end
  return dir
end

---For every other board: go for the food while there is a way back to the tail, or else stall.
---@param id integer
---@return Direction?
local function careful_move(id)
  local x, y = snake.head(id)
  local tail_x, tail_y = snake.segment(snake.length(id), id)
  local food = nearest_food(x, y)
  local toward_food = food and board.path(x, y, food.x, food.y)
  if food and food.id ~= wanted then wanted, wanted_since = food.id, game.tick() end
  local is_desperate = game.tick() - wanted_since > 200 + 8 * snake.length(id) -- going in circles
  local best, best_merit = nil, -math.huge
  for _, dir in ipairs(DIRECTIONS) do
    local next_x, next_y = board.step(x, y, dir)
    local is_tail = next_x == tail_x and next_y == tail_y and snake.length(id) > 2
    if is_tail or is_safe(next_x, next_y) then
      local _, to_tail = board.path(next_x, next_y, tail_x, tail_y)
      if dir == toward_food and (to_tail or is_desperate) then return dir end
      local merit = (to_tail or -10) + 3 * math.random()
      if merit > best_merit then best, best_merit = dir, merit end
    end
  end
  return best
end

---@param id integer
---@return Direction?
function steer(id)
  if on_streets == nil then on_streets = #snake.all() == 1 and survey() end
  local dir = on_streets and street_move(id)
  if not dir then on_streets, dir = false, careful_move(id) end
  if dir ~= snake.dir(id) then return dir end
end
