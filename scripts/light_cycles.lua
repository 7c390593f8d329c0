-- Shows how game.win names a winner. A trail is only a snake that grows with every step.

mod = {
  description = "No food, and tails stand still. The last one alive wins",
  settings = {
    delay = { default = 0, min = 0, max = 600, description = "Seconds of plain Snake first" },
  },
}

local WARNING_SECONDS = 3
local wait = game.setting("delay") -- in seconds; at 0 the tails stand still
local riders = {} ---@type integer[] the players who began this tick alive
---@type table<integer, { x: integer, y: integer, length: integer, was_hit: boolean? }>
local before_move = {} -- by snake

---@return integer[]
local function living_players()
  local ids = {}
  for id = 1, game.players() do
    if snake.alive(id) then table.insert(ids, id) end
  end
  return ids
end

local function clear_food()
  board.set_food(0)
  for _, id in ipairs(items.all()) do
    if assert(items.get(id)).kind == "food" then items.remove(id) end
  end
end

local function count_down()
  local before = wait
  wait = math.max(0, game.setting("delay") - game.time_ms() // 1000)
  if wait == 0 then
    clear_food()
    game.say("Tails stand still!")
    game.sound("go")
  elseif wait < before and wait <= WARNING_SECONDS then
    game.sound("count")
  end
end

---@param ids integer[]
---@return integer? id nil if the best score is shared
local function top_scorer(ids)
  table.sort(ids, function(a, b) return snake.score(a) > snake.score(b) end)
  if #ids <= 1 or snake.score(ids[1]) > snake.score(ids[2]) then return ids[1] end
end

---Whether a snake has stepped in this tick. Another mod may have stopped it, or put it elsewhere.
---@param id integer
---@return boolean
local function has_stepped(id)
  local before = before_move[id]
  if not before then return false end
  if before.was_hit then return snake.length(id) > before.length end -- only a step grows it
  local x, y = snake.head(id)
  return x ~= before.x or y ~= before.y
end

function on_start()
  riders = living_players()
  if wait == 0 then clear_food() end
end

function on_new_map()
  if wait == 0 then clear_food() end
end

---@param e MoveEvent
function on_move(e)
  if wait > 0 then return end
  local x, y = snake.head(e.snake)
  before_move[e.snake] = { x = x, y = y, length = snake.length(e.snake) }
  snake.grow(1, e.snake)
end

---@param e HitEvent
function on_hit(e)
  if before_move[e.snake] then before_move[e.snake].was_hit = true end
end

---@param e DeathEvent
function on_death(e)
  before_move[e.snake] = nil -- a fresh start is no step
end

function on_tick()
  local living = living_players()
  if game.players() > 1 and #living <= 1 then
    -- If the last ones crash together, points decide. Level on those, nobody wins.
    local winner = living[1] or top_scorer(riders)
    if winner then game.win({ winners = { winner } }) end
  end
  riders = living
  if wait > 0 then return count_down() end
  for _, id in ipairs(living) do
    if has_stepped(id) then snake.add_score(1, id) end
  end
end

function on_draw()
  if wait > 0 then draw.hud("Tails stop in", wait .. " s") end
end
