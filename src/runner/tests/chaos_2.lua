-- Beside chaos.lua, it does at random what came in rules 2.

mod = { actions = { "fire" }, sprites = { dot = { rows = { "a" }, palette = { a = "red" } } } }

local function chance(one_in) return math.random(one_in) == 1 end

local function load_map()
  local rows, width = {}, math.random(4, 9)
  for y = 1, math.random(1, 6) do
    rows[y] = ("."):rep(width):gsub(".", function() return chance(6) and (chance(2) and "#" or "*") or nil end)
  end
  rows[math.random(#rows)] = ">v^<"
  board.load(rows)
end

function on_move(e)
  e.stay = chance(9)
  e.hit = chance(30) and "own"
end

function on_choice(e)
  if e.option == "map" then load_map() end
end

function on_tick()
  if chance(25) then load_map() end
  if chance(12) then game.ask("What now?", { "nothing", "map" }) end
  if chance(9) then snake.set_look({ head = chance(2) and "dot", hidden = chance(2) }, math.random(#snake.all())) end
end

function on_action(e) snake.add_score(#e.action, e.snake) end

function on_draw() draw.sprite(game.tick() % 5, 0, "dot", { id = 1 }) end
