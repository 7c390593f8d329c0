-- A whole game: a puzzle seen from the side, for turn-based levels. Shows e.stay and e.hit, a mod
-- in several files, and a sprite sheet. It has no code for undo, which the game gives by itself.

mod = {
  description = "Gravity: eat all the fruit, then reach the gate",
  sprites = require("sprites"),
  sounds = require("sounds"),
  marks = {
    e = { name = "Gate", sprite = "open" },
    x = { name = "Thorns", sprite = "thorns" },
    r = { name = "Rock", sprite = "rock" },
    c = { name = "Cloud", sprite = "cloud" },
  },
}

local art = require("art")
local gravity = require("gravity")
local scenery = require("scenery")

local KINDS = { x = "thorns", r = "rock", c = "cloud" }
local gate ---@type Cell?
local trodden = {} -- the clouds that the snake lay on before its step
local falls = {} -- those of the last move

---@return integer
local function fruit_left()
  local count = 0
  for _, id in ipairs(items.all()) do
    if items.get(id).kind == "food" then count = count + 1 end
  end
  return count
end

---@return boolean
local function is_home()
  local x, y = snake.head()
  return gate ~= nil and x == gate.x and y == gate.y and fruit_left() == 0
end

---@return table<integer, boolean> # a set of item ids
local function clouds_underneath()
  local clouds = {}
  for _, cell in ipairs(snake.body()) do
    local kind, id = gravity.what_is_at(cell.x, cell.y + 1)
    if id and kind == "cloud" then clouds[id] = true end
  end
  return clouds
end

---Moves a rock on by one cell, if that is free.
---@param rock integer
---@param dir Direction
---@return boolean moved
local function push(rock, dir)
  local from = assert(items.get(rock))
  local x, y = board.step(from.x, from.y, dir)
  if not x or not y or not board.is_free(x, y) then return false end
  items.move(rock, x, y)
  game.sound("scrape")
  return true
end

local function set_up_map()
  gate = board.marks("e")[1]
  trodden = {}
  falls = {}
  scenery.lay_out()
  for letter, kind in pairs(KINDS) do
    for _, cell in ipairs(board.marks(letter)) do
      if not items.at(cell.x, cell.y) then items.add(cell.x, cell.y, art.items[kind]) end
    end
  end
end

function on_start()
  art.dress("head")
  game.music("drift")
  set_up_map()
end

on_new_map = set_up_map

---@param e FoodEvent
function on_food(e)
  if items.get(e.item) then items.set(e.item, { sprite = "fruit" }) end
end

---@param e MoveEvent
function on_move(e)
  if e.snake ~= 1 then return end
  trodden = clouds_underneath()
  local x, y = snake.head()
  local kind, id = gravity.what_is_at(board.step(x, y, e.dir))
  if not e.input then
    e.stay = true -- only a direction key moves the snake
  elseif kind == "thorns" then
    e.hit = "thorns"
  elseif id and kind == "rock" then
    e.stay = not push(id, e.dir)
  else
    e.stay = kind ~= "air" and kind ~= "food"
  end
  -- A key that leaves the board, the drawing and every variable as they were costs no move.
  if e.stay then e.dir = snake.dir() else falls = {} end
end

function on_eat()
  if fruit_left() ~= 1 or not gate then return end -- the one being eaten is still there
  game.sound("open")
  game.burst(gate.x, gate.y, "#ffd766", 20)
end

---@param e DeathEvent
function on_death(e)
  if e.snake == 1 and not snake.alive() then art.dress("hurt_head") end
end

local function go_home()
  local x, y = snake.head()
  art.dress("glad_head")
  game.burst(x, y, "#b095ff", 40)
  game.win()
end

function on_tick()
  if not snake.alive() then return end
  art.dress("head") -- in case another mod has revived it
  local still = clouds_underneath()
  for cloud in pairs(trodden) do
    local melting = not still[cloud] and items.get(cloud)
    if melting then
      items.remove(cloud)
      game.sound("puff")
      game.burst(melting.x, melting.y, "#dde5ff", 14)
    end
  end
  trodden = {}
  -- A cell at a time, since the head may pass the gate on its way down.
  local had_fallen = next(falls) ~= nil -- a key that moves nothing leaves the last fall on show
  repeat
    if snake.alive() and is_home() then return go_home() end
  until not gravity.pull(falls)
  if not had_fallen then art.land(falls) end
end

function on_draw()
  local left = fruit_left()
  scenery.draw()
  if gate then art.draw_gate(gate, left == 0) end
  for _, fall in pairs(falls) do art.draw_fall(fall) end
  if left > 0 then draw.hud("Fruit left", left) else draw.hud("Gate", "open") end
end
