-- Shows how to add a snake and steer it from on_move.

mod = {
  description = "Your mirror image eats for you. Do not run into it",
  settings = {
    mirror = { default = "both", choices = { "both", "x", "y" }, description = "What is flipped" },
    grace = { default = 10, min = 0, max = 100, description = "Harmless ticks after it appears" },
  },
}

local flips_x, flips_y = game.setting("mirror") ~= "y", game.setting("mirror") ~= "x"
local MIRRORED = {
  left = flips_x and "right" or "left",
  right = flips_x and "left" or "right",
  up = flips_y and "down" or "up",
  down = flips_y and "up" or "down",
}
local owner = {} -- a twin's id -> its player
local harmless_until = {} -- by twin

---@param x integer
---@param y integer
---@return Cell
local function mirror(x, y)
  local width, height = board.size()
  return { x = flips_x and width - 1 - x or x, y = flips_y and height - 1 - y or y }
end

---Puts a twin right again after its player has grown, jumped or started afresh.
---@param twin integer
---@param player integer
local function follow(twin, player)
  if not snake.alive(player) then return snake.kill("twin", twin) end
  if not snake.alive(twin) then snake.respawn(twin) end
  local x, y = snake.head(twin)
  local head = mirror(snake.head(player))
  local has_jumped = head.x ~= x or head.y ~= y
  if has_jumped then harmless_until[twin] = game.tick() + game.setting("grace") end
  if has_jumped or snake.length(twin) ~= snake.length(player) then
    local body = {}
    for i, cell in ipairs(snake.body(player)) do body[i] = mirror(cell.x, cell.y) end
    snake.set_body(body, MIRRORED[snake.dir(player)], twin)
  end
  snake.set_color(game.tick() < harmless_until[twin] and "gray" or "violet", twin)
end

function on_start()
  for player = 1, game.players() do
    local head = mirror(snake.head(player))
    local twin = snake.add({ x = head.x, y = head.y, length = 1 })
    owner[twin], harmless_until[twin] = player, game.setting("grace")
    follow(twin, player)
  end
end

-- A new map takes the twins off the board, and following puts them back.
function on_new_map()
  for twin, player in pairs(owner) do
    harmless_until[twin] = game.tick() + game.setting("grace")
    follow(twin, player)
  end
end

-- Snakes are steered in order of id, so the player has already turned.
function on_move(e)
  if owner[e.snake] then e.dir = MIRRORED[snake.dir(owner[e.snake])] end
end

-- A reflection goes through everything, and is solid only to its own player.
function on_hit(e)
  if owner[e.snake] then
    -- To pass a solid item would be to eat it.
    if e.cause ~= "item" then e.result = "pass" elseif e.result == "die" then e.result = "stop" end
  elseif owner[e.other] then
    local is_solid = owner[e.other] == e.snake and game.tick() > harmless_until[e.other]
    if not is_solid then e.result = "pass" end
  end
end

function on_eat(e)
  local player = owner[e.snake]
  if not player then return end
  snake.add_score(e.points, player)
  snake.grow(e.grow, player)
  e.grow = 0
end

function on_tick()
  for twin, player in pairs(owner) do follow(twin, player) end
end
