-- Shows how to undo a death: a snake that is respawned in on_death keeps the game going.

mod = {
  description = "Start again after a crash, and keep your score",
  settings = {
    lives = { default = 3, min = 1, max = 9, description = "Lives for each player" },
    shield = { default = 12, min = 0, max = 100, description = "Safe ticks after a fresh start" },
  },
}

local at_first = math.floor(game.setting("lives"))
local lives = { at_first, at_first, at_first, at_first } -- by player
local safe_until = {} -- by player: the last tick of the shield

---@param id integer?
---@return boolean
local function is_shielded(id)
  return game.tick() <= (safe_until[id] or -1)
end

function on_death(e)
  local id = e.snake
  if id > game.players() or snake.alive(id) then return end -- another mod may have saved it
  lives[id] = math.max(0, lives[id] - 1)
  if lives[id] == 0 then return end

  snake.respawn(id)
  if board.at(snake.head(id)) == "wall" then
    -- Another mod has built over the start, so begin where the snake fell.
    local length = snake.length(id)
    snake.set_body({ { x = e.x, y = e.y } }, snake.dir(id), id)
    snake.grow(length - 1, id)
  end
  safe_until[id] = game.tick() + game.setting("shield")
  game.say(lives[id] == 1 and "Last life!" or lives[id] .. " lives left")
end

-- The shield also spares whoever finds the new snake suddenly in their way.
function on_hit(e)
  if e.result == "die" and (is_shielded(e.snake) or is_shielded(e.other)) then e.result = "stop" end
end

function on_draw()
  local parts = {}
  for id = 1, game.players() do
    parts[id] = ("●"):rep(lives[id]) .. ("·"):rep(at_first - lives[id])
    if is_shielded(id) and snake.alive(id) then
      for _, cell in ipairs(snake.body(id)) do draw.cell(cell.x, cell.y, "#f5b92150") end
    end
  end
  draw.hud("Lives", table.concat(parts, "  |  "))
end
