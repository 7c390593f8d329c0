-- Shows how to change the board, and how to pick a place for a hazard fairly.

mod = {
  description = "Every bite raises a new wall",
  settings = {
    every = { default = 1, min = 1, max = 20, description = "Bites between new walls" },
    walls = { default = 1, min = 1, max = 10, description = "Walls raised each time" },
  },
}

local bites = 0
local raised = {} -- the newest walls, which glow for a moment
local glow = 0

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

---A wall with free cells all round it can never shut anything in.
---@param x integer
---@param y integer
---@return boolean
local function stands_alone(x, y)
  for dy = -1, 1 do
    for dx = -1, 1 do
      if not board.is_free(x + dx, y + dy) then return false end
    end
  end
  return true
end

local function raise_wall()
  for _ = 1, 30 do -- a crowded board may have no good place, so give up in the end
    local x, y = board.random_free()
    if x and y and stands_alone(x, y) and not in_the_way(x, y) then
      board.set_wall(x, y, true)
      table.insert(raised, { x = x, y = y })
      return game.sound("push")
    end
  end
end

function on_eat(e)
  if e.kind == "food" and e.snake <= game.players() then bites = bites + 1 end
end

function on_new_map()
  raised = {}
end

function on_tick()
  glow = glow - 1
  if bites < game.setting("every") then return end
  bites, raised, glow = 0, {}, 6
  for _ = 1, game.setting("walls") do raise_wall() end
end

function on_draw()
  if glow <= 0 then return end
  for _, cell in ipairs(raised) do
    draw.cell(cell.x, cell.y, string.format("#f58a2b%02x", 30 * glow)) -- the last pair is opacity
  end
end
