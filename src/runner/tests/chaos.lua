-- Calls the whole API at random from every hook, with good arguments and bad.

local width, height = board.size()
local dirs = { "up", "down", "left", "right" }
local junk = { 0, -1, 1.5, 0 / 0, math.huge, math.mininteger, "", "up", "\255", true, {}, print }

local function x() return math.random(0, width - 1) end
local function y() return math.random(0, height - 1) end
local function id() return math.random(#snake.all()) end
local function pick(list) return list[math.random(math.max(#list, 1))] end
local function coin() return math.random(2) == 1 end

local everything = {}
for _, library in ipairs { game, board, snake, items, draw } do
  for name, call in pairs(library) do
    if name ~= "win" and name ~= "lose" and name ~= "set_score" and name ~= "add_score" then
      everything[#everything + 1] = call
    end
  end
end

local deeds = {
  function() board.set_wall(x(), y(), math.random(3) == 1) end,
  function() board.set_wrap(coin()) end,
  function() board.set_food(math.random(0, 4)) end,
  function() snake.teleport(board.random_free()) end,
  function() snake.teleport(x(), y(), id()) end,
  function() snake.grow(math.random(-4, 4), id()) end,
  function() snake.reverse(id()) end,
  function() snake.kill("chaos", id()) end,
  function() snake.respawn(id()) end,
  function() snake.add_score(math.random(-5, 5), id()) end,
  function() snake.set_color(pick { "red", "#10203040" }, id()) end,
  function() snake.set_body({ { x = x(), y = y() }, { x = x(), y = y() }, { x = 0, y = 0 } }, pick(dirs), id()) end,
  function() return #snake.all() < 9 and snake.add { x = x(), y = y(), dir = pick(dirs), length = math.random(5) } end,
  function() items.add(x(), y(), { kind = pick { "food", "gem" }, grow = math.random(-2, 2), solid = coin() }) end,
  function() items.move(pick(items.all()), x(), y()) end,
  function() items.set(pick(items.all()), { kind = pick { "food", "gem" }, points = 3 }) end,
  function() items.remove(pick(items.all())) end,
  function() game.set_interval(math.random(300)) game.say(x()) game.sound("eat") end,
  function() pick(everything)(table.unpack({ pick(junk), pick(junk), pick(junk), pick(junk) }, 1, math.random(0, 4))) end,
  function()
    local cx, cy = x(), y()
    local owner, segment = snake.at(cx, cy)
    local sx, sy = snake.segment(segment or 1, owner or 1)
    broken = broken or (owner and (sx ~= cx or sy ~= cy or board.is_free(cx, cy)))
  end,
}

local function meddle()
  while math.random(5) <= 2 do pcall(pick(deeds)) end
  assert(not broken, "snake.at and snake.segment disagree")
end

on_start, on_action, on_food, on_end = meddle, meddle, meddle, meddle
function on_move(e) meddle() if e.snake > game.players() and coin() then e.dir = pick(dirs) end end
function on_hit(e) meddle() e.result = pick { "die", "stop", "pass", "pass" } end
function on_eat(e) meddle() e.grow = math.random(-2, 3) end
function on_death(e) meddle() if coin() then snake.respawn(e.snake) end end
function on_tick() meddle() if not snake.alive() then snake.respawn() end end

function on_draw()
  local head_x, head_y = snake.head()
  draw.cell(head_x, head_y, "red")
  draw.hud("Length", snake.length())
end
