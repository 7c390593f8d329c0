-- A maze chase. Shows a game in several files, sprites that glide, and a new map for each round.
-- The first maze is the level's own map, and rounds.lua has the others.

mod = {
  description = "Sweep four mazes of stardust while the night's hunters close in",
  settings = { lives = { default = 3, min = 1, max = 9, description = "Lives to begin with" } },
  sprites = require("sprites"),
  sounds = require("sounds"),
  marks = {
    o = { name = "Full moon", sprite = "moon" },
    W = { name = "Owl", sprite = "owl" },
    M = { name = "Moth", sprite = "moth" },
    B = { name = "Bat", sprite = "bat" },
    F = { name = "Fox", sprite = "fox" },
  },
}

local hunters = require("hunters")
local maze = require("maze")
local ROUNDS = require("rounds")
local scenery = require("scenery")

local lives = game.setting("lives")
local round = 1
local dust, dust_at_first = 0, 0
local moonlight = 0 -- ticks left in which the hunters can be eaten
local bounty = 0 -- for the next one
local is_waiting = true -- for the player's first turn
local wish ---@type Direction? A turn that waits for an opening.
local came_from ---@type Cell
local meal ---@type { x: integer, y: integer, text: string, tick: integer }? The last hunter eaten.

local function dress()
  local skin = moonlight > 0 and "moonlit_" or ""
  snake.set_look({
    head = skin .. "head", body = skin .. "body", corner = skin .. "corner", tail = skin .. "tail",
  })
end

local function get_ready()
  is_waiting, wish, moonlight, meal = true, nil, 0, nil
  dress()
  hunters.send_home()
end

local function begin_round()
  for _, cell in ipairs(board.marks("o")) do
    if not items.at(cell.x, cell.y) then
      items.add(cell.x, cell.y, { kind = "moon", sprite = "moon", points = 5 })
    end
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
  scenery.lay_out()
  get_ready()
end

local function finish_round()
  snake.add_score(100 * round)
  if round == #ROUNDS then
    snake.add_score(200 * lives)
    return game.win({ text = "The sky is swept clean" })
  end
  round, lives = round + 1, lives + 1
  game.sound("swept")
  board.load(ROUNDS[round].maze)
  begin_round()
end

---@param hunter Hunter
local function lose_life(hunter)
  lives = math.max(0, lives - 1)
  if lives == 0 then return snake.kill("Caught by the " .. hunter.name) end
  local x, y = snake.head()
  game.sound("caught")
  game.burst(x, y, "#52d9b0", 24)
  game.shake(0.25)
  snake.respawn()
  get_ready()
end

function on_start()
  board.set_food(0)
  game.music("waltz")
  begin_round()
end

function on_new_map()
  for _, id in ipairs(items.all()) do
    if items.get(id).kind == "dust" then return end
  end
  begin_round() -- another mod loaded this map, so it has no dust yet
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
    game.sound("moonrise")
    game.burst(e.x, e.y, "#fff2c2", 30)
    if round == 1 then game.say("Full moon! Eat the hunters") end
  end
end

function on_tick()
  if dust == 0 then return finish_round() end
  if is_waiting then return end
  moonlight = math.max(0, moonlight - 1)
  if moonlight == hunters.FADING then game.sound("moonset") end
  if moonlight == 0 then hunters.recover() end
  dress()
  for _, hunter in ipairs(hunters.move(ROUNDS[round].speed, came_from)) do
    if not hunter.is_dazzled then return lose_life(hunter) end
    snake.add_score(bounty)
    game.sound("gulp")
    game.burst(hunter.cell.x, hunter.cell.y, "#6fbcf5", 20)
    game.shake(0.08)
    meal = { x = hunter.cell.x, y = hunter.cell.y, text = "+" .. bounty, tick = game.tick() }
    bounty = bounty * 2
    hunters.put_to_sleep(hunter, moonlight + 10)
  end
end

function on_draw()
  scenery.draw()
  if moonlight > 0 then
    local x, y = snake.head()
    local size = 1.2 + 2 * moonlight / ROUNDS[round].moonlight
    draw.sprite(x, y, "halo", { id = "halo", layer = "under", size = size })
  end
  hunters.draw(moonlight, is_waiting)
  if meal and game.tick() < meal.tick + 6 then
    local rise = (game.tick() - meal.tick) / 8
    draw.text(meal.x, meal.y - rise, meal.text, "#fff2c2", { id = meal, size = 1.4 })
  end
  if is_waiting then
    local is_fresh = dust == dust_at_first
    game.say(is_fresh and ROUNDS[round].hint or "Caught! Steer to go again")
  end
  draw.hud("Lives", ("●"):rep(lives))
  draw.bar("Maze " .. round .. "/" .. #ROUNDS, dust_at_first - dust, dust_at_first, "gold")
end
