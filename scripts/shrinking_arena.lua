-- Shows how to warn before changing the board, and how to spread work over several ticks.

mod = {
  description = "The walls close in, one ring at a time",
  settings = {
    every = { default = 100, min = 10, max = 2000, description = "Ticks between rings" },
    warning = { default = 20, min = 5, max = 100, description = "Ticks that a ring glows first" },
    smallest = { default = 8, min = 2, max = 100, description = "The least width and height" },
  },
}

local PLUG = { kind = "plug", solid = true, shape = "cross", color = "gray" }
local left, top, right, bottom = 0, 0, 0, 0 -- what is not yet given up
local doomed = {} -- the cells of the next ring
local unchecked = {} -- items that the last ring may have cut off
local every, warning = math.floor(game.setting("every")), math.floor(game.setting("warning"))
local time_left = every

---@param x integer
---@param y integer
local function doom(x, y)
  if board.at(x, y) ~= "wall" then table.insert(doomed, { x = x, y = y }) end
end

-- Skips rings that are all wall already, and finds none once the arena is small enough.
local function choose_ring()
  while #doomed == 0 do
    local narrows = right - left - 1 >= game.setting("smallest")
    local lowers = bottom - top - 1 >= game.setting("smallest")
    if not narrows and not lowers then return end
    if narrows then
      for y = top, bottom do doom(left, y); doom(right, y) end
      left, right = left + 1, right - 1
    end
    if lowers then
      for x = left, right do doom(x, top); doom(x, bottom) end
      top, bottom = top + 1, bottom - 1
    end
  end
end

---Closes a cell, unless a snake is on it or about to be: nobody is crushed.
---@param x integer
---@param y integer
---@return boolean closed
local function close(x, y)
  if snake.at(x, y) then return false end
  for _, dir in ipairs({ "up", "down", "left", "right" }) do
    local near_x, near_y = board.step(x, y, dir)
    if near_x and near_y and select(2, snake.at(near_x, near_y)) == 1 then return false end
  end
  items.remove(items.at(x, y) or 0) -- no item has the id 0, and the game replaces lost food
  if board.at(x, y) == "portal" then -- it takes no wall, so both of its ends get a plug
    local far_x, far_y = board.step(x == 0 and 1 or x - 1, y, x == 0 and "left" or "right")
    items.add(x, y, PLUG)
    if far_x and far_y and not items.at(far_x, far_y) then items.add(far_x, far_y, PLUG) end
  else
    board.set_wall(x, y, true)
  end
  return true
end

-- Food that the walls have cut off is removed, and so comes back within reach.
local function check_one_item()
  local item = #unchecked > 0 and items.get(table.remove(unchecked))
  if not item or item.kind ~= "food" then return end
  for id = 1, game.players() do
    local x, y = snake.head(id)
    if snake.alive(id) and select(2, board.path(x, y, item.x, item.y)) then return end
  end
  items.remove(item.id)
end

local function begin()
  local width, height = board.size()
  left, top, right, bottom = 0, 0, width - 1, height - 1
  doomed = {}
  time_left = every
  choose_ring()
end

on_start = begin
on_new_map = begin

function on_tick()
  check_one_item()
  if #doomed == 0 then return end
  time_left = time_left - 1
  if time_left == warning then game.sound("warn") end
  if time_left == 0 then game.sound("push") end
  if time_left > 0 then return end
  for i = #doomed, 1, -1 do -- backwards, since removing shifts the later ones
    if close(doomed[i].x, doomed[i].y) then table.remove(doomed, i) end
  end
  if #doomed == 0 or time_left == 0 then unchecked = items.all() end
  if #doomed == 0 then
    time_left = every
    choose_ring()
  end
end

function on_draw()
  if #doomed == 0 then return end
  draw.hud("Walls in", math.max(0, time_left))
  if time_left > warning then return end
  for _, cell in ipairs(doomed) do
    draw.cell(cell.x, cell.y, game.tick() % 6 < 3 and "#e5484d80" or "#e5484d58")
  end
end
