-- Shows a computer snake: snake.add makes it, on_move steers it, and board.path does the thinking.

mod = {
  description = "A computer snake races you to the food",
  settings = {
    skill = { default = 70, min = 0, max = 100, description = "How often it aims, in percent" },
    rest = { default = 30, min = 1, max = 1000, description = "Ticks away after a crash" },
    bounty = { default = 5, min = 0, max = 1000, description = "Points when it runs into you" },
  },
}

local DIRECTIONS = { "up", "down", "left", "right" }
local rival = nil -- its id, once it has entered
local returns_at = 0
local blocker = nil -- the snake that it ran into

---Steps from a cell to the nearest living player's head, as the crow flies.
---@param x integer
---@param y integer
---@return number
local function gap_to_players(x, y)
  local least = math.huge
  for id = 1, game.players() do
    local head_x, head_y = snake.head(id)
    if snake.alive(id) then least = math.min(least, math.abs(head_x - x) + math.abs(head_y - y)) end
  end
  return least
end

local function enter()
  for _ = 1, 10 do -- if no try is far enough from the players, there is always the next tick
    local x, y = board.random_free()
    if x and y and gap_to_players(x, y) >= 6 then
      rival = rival or snake.add({ x = x, y = y, length = 1, color = "coral" })
      snake.respawn(rival)
      snake.set_body({ { x = x, y = y } }, "right", rival)
      return snake.grow(2, rival)
    end
  end
end

---The first step towards the nearest thing worth eating.
---@param x integer
---@param y integer
---@return Direction?
local function toward_food(x, y)
  local nearest, least = nil, math.huge
  for _, id in ipairs(items.all()) do
    local item = items.get(id)
    if item and not item.solid and item.points > 0 then
      local distance = math.abs(item.x - x) + math.abs(item.y - y)
      if distance < least then nearest, least = item, distance end
    end
  end
  return nearest and (board.path(x, y, nearest.x, nearest.y))
end

on_start = enter

function on_move(e)
  if e.snake ~= rival then return end
  local head_x, head_y = snake.head(rival)
  local wanted = math.random(100) <= game.setting("skill") and toward_food(head_x, head_y) or e.dir
  local best = 0
  for _, dir in ipairs(DIRECTIONS) do
    local x, y = board.step(head_x, head_y, dir)
    if x and y and board.at(x, y) ~= "wall" and not snake.at(x, y) then
      local item = items.get(items.at(x, y) or 0) -- no item has the id 0
      local score = dir == wanted and 5 or 4
      if gap_to_players(x, y) <= 1 then score = 2 end -- it never picks a head-on crash
      if item and (item.solid or item.points < 0) then score = 1 end
      if score > best then e.dir, best = dir, score end
    end
  end
end

function on_hit(e)
  if e.snake == rival then blocker = e.other end
end

function on_death(e)
  if e.snake ~= rival then return end
  returns_at = game.tick() + game.setting("rest")
  if e.cause == "snake" and blocker and blocker <= game.players() and snake.alive(blocker) then
    snake.add_score(game.setting("bounty"), blocker)
    game.sound("bonus")
  end
end

function on_tick(e)
  if e.tick >= returns_at and not (rival and snake.alive(rival)) then enter() end
end

function on_draw()
  draw.hud("Rival", rival and snake.score(rival) or 0)
end
