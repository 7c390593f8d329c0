-- A maze chase. Shows a game in several files, sprites that glide, and a new map for each round.
-- The first maze is the level's own map: `o` is a full moon, and hunters.lua lists the others.

mod = {
  description = "Sweep four mazes of stardust while the night's hunters close in",
  settings = { lives = { default = 3, min = 1, max = 9, description = "Lives to begin with" } },
  sprites = require("sprites"),
}

local hunters = require("hunters")
local maze = require("maze")
local ROUNDS = require("rounds")

local lives = game.setting("lives")
local round = 1
local dust, dust_at_first = 0, 0
local moonlight = 0 -- ticks left in which the hunters can be eaten
local bounty = 0 -- for the next one
local is_waiting = true -- for the player's first turn
local wish ---@type Direction? A turn that waits for an opening.
local came_from ---@type Cell
local meal ---@type { x: integer, y: integer, text: string, tick: integer }? The last hunter eaten.

local function get_ready()
  is_waiting, wish, moonlight, meal = true, nil, 0, nil
  hunters.send_home()
end

local function begin_round()
  for _, cell in ipairs(board.marks("o")) do
    items.add(cell.x, cell.y, { kind = "moon", sprite = "moon", points = 5 })
  end
  hunters.add_from_map()
  dust = 0
  for _, cell in ipairs(maze.floor()) do
    if board.is_free(cell.x, cell.y) then
      items.add(cell.x, cell.y, { kind = "dust", sprite = "dust", points = 1 })
      dust = dust + 1
    end
  end
  dust_at_first = dust
  get_ready()
end

local function finish_round()
  snake.add_score(100 * round)
  if round == #ROUNDS then
    snake.add_score(200 * lives)
    return game.win({ text = "The sky is swept clean" })
  end
  round, lives = round + 1, lives + 1
  game.sound("bonus")
  board.load(ROUNDS[round].maze)
  begin_round()
end

---@param hunter Hunter
local function lose_life(hunter)
  lives = math.max(0, lives - 1)
  if lives == 0 then return snake.kill("Caught by the " .. hunter.name) end
  game.sound("die")
  snake.respawn()
  get_ready()
end

function on_start()
  board.set_food(0)
  begin_round()
end

function on_move(e)
  if hunters.owns(e.snake) then e.stay = true end
  if e.snake ~= 1 then return end
  if e.input and is_waiting then
    is_waiting = false
    game.say("")
  end
  local x, y = snake.head()
  came_from, wish = { x = x, y = y }, e.input or wish
  e.dir, e.stay = snake.dir(), is_waiting
  if wish and maze.step(came_from, wish) then
    -- A snake cannot turn straight back, but it can be placed facing that way.
    if wish == maze.BACK[e.dir] then snake.set_body(snake.body(), wish) end
    e.dir, wish = wish, nil
  end
  if not maze.step(came_from, e.dir) then e.stay = true end
end

function on_hit(e)
  -- Nothing that the snake runs into is deadly. Hunters are met in on_tick.
  e.result = (e.cause == "self" or e.cause == "snake") and "pass" or "stop"
end

function on_eat(e)
  if e.kind == "dust" then
    dust = dust - 1
  elseif e.kind == "moon" then
    moonlight, bounty = ROUNDS[round].moonlight, 20
    hunters.dazzle()
    game.sound("power")
    if round == 1 then game.say("Full moon! Eat the hunters") end
  end
end

function on_tick()
  if dust == 0 then return finish_round() end
  if is_waiting then return end
  moonlight = math.max(0, moonlight - 1)
  if moonlight == 0 then hunters.recover() end
  for _, hunter in ipairs(hunters.move(ROUNDS[round].speed, came_from)) do
    if not hunter.is_dazzled then return lose_life(hunter) end
    snake.add_score(bounty)
    game.sound("coin")
    meal = { x = hunter.cell.x, y = hunter.cell.y, text = "+" .. bounty, tick = game.tick() }
    bounty = bounty * 2
    hunters.put_to_sleep(hunter, moonlight + 10)
  end
end

function on_draw()
  if moonlight > 0 then
    local x, y = snake.head()
    local radius = 0.6 + moonlight / ROUNDS[round].moonlight
    draw.circle(x, y, radius, "#f5b92150", { id = "halo", layer = "under" })
  end
  hunters.draw(moonlight, is_waiting)
  if meal and game.tick() < meal.tick + 6 then
    local rise = (game.tick() - meal.tick) / 8
    draw.text(meal.x, meal.y - rise, meal.text, nil, { id = meal, size = 2 })
  end
  if is_waiting then
    local is_fresh = dust == dust_at_first
    game.say(is_fresh and ROUNDS[round].hint or "Caught! Steer to go again")
  end
  draw.hud("Lives", ("●"):rep(lives))
  draw.bar("Maze " .. round .. "/" .. #ROUNDS, dust_at_first - dust, dust_at_first, "gold")
end
