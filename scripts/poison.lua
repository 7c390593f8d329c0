-- Shows how an item with negative points and growth does harm all by itself.

mod = {
  description = "Purple poison turns up with the food. Leave it alone",
  settings = {
    count = { default = 4, min = 1, max = 100, description = "The most poison on the board" },
    harm = { default = 3, min = 0, max = 50, description = "Points and segments that it costs" },
    deadly = { default = false, description = "One taste kills" },
  },
}

local harm = game.setting("harm")
local POISON = { kind = "poison", points = -harm, grow = -harm, shape = "cross", color = "purple" }
local doses = {} -- item ids, oldest first
local last_dosed = 0 -- a tick

---Whether a cell is too close to where a player is heading for a surprise to be fair.
---@param x integer
---@param y integer
---@return boolean
local function in_the_way(x, y)
  for id = 1, game.players() do
    local ahead_x, ahead_y = snake.head(id)
    for _ = 1, 3 do
      if math.abs(ahead_x - x) + math.abs(ahead_y - y) <= 2 then return true end
      local next_x, next_y = board.step(ahead_x, ahead_y, snake.dir(id))
      ahead_x, ahead_y = next_x or ahead_x, next_y or ahead_y -- nil is past the edge
    end
  end
  return false
end

---@param x integer
---@param y integer
---@return boolean
local function is_narrow(x, y)
  local walls = 0
  for _, dir in ipairs({ "up", "down", "left", "right" }) do
    local next_x, next_y = board.step(x, y, dir)
    if not next_x or not next_y or board.at(next_x, next_y) == "wall" then walls = walls + 1 end
  end
  return walls >= 2
end

-- Each new food brings a dose: never right ahead of a player, and never plugging a corridor.
function on_food()
  for _ = 1, 20 do -- a crowded board may have no fair place, so give up in the end
    local x, y = board.random_free()
    if x and y and not in_the_way(x, y) and not is_narrow(x, y) then
      table.insert(doses, items.add(x, y, POISON))
      last_dosed = game.tick()
      -- Removing an item that has been eaten does nothing, so there is no need to look first.
      if #doses > game.setting("count") then items.remove(table.remove(doses, 1)) end
      return
    end
  end
end

-- If nobody has eaten for long, poison may be hemming the food in, so the oldest dose dries up.
function on_tick(e)
  if #doses > 0 and e.tick - last_dosed >= 100 then
    items.remove(table.remove(doses, 1))
    last_dosed = e.tick
  end
end

function on_eat(e)
  if e.kind ~= "poison" then return end
  game.sound("poison")
  if game.setting("deadly") then snake.kill("poison", e.snake) end
end
