-- Shows how to count ticks, shrink a snake, and kill it with a cause of your own.

mod = {
  description = "Keep eating, or waste away",
  settings = {
    belly = { default = 50, min = 5, max = 1000, description = "Ticks that a meal lasts" },
    shrink = { default = 8, min = 1, max = 100, description = "Hungry ticks per lost segment" },
  },
}

local full = game.setting("belly")
local belly = { full, full, full, full } -- by player; below 0, the snake is starving

function on_eat(e)
  if e.kind == "food" or e.points > 0 then belly[e.snake] = full end
end

function on_death(e)
  belly[e.snake] = full -- in case another mod brings it back
end

function on_tick()
  for id = 1, game.players() do
    if snake.alive(id) then
      belly[id] = belly[id] - 1
      if belly[id] == full // 5 then game.sound("warn") end
      if belly[id] <= -game.setting("shrink") then
        belly[id] = 0
        game.sound("hit")
        if snake.length(id) > 1 then snake.grow(-1, id) else snake.kill("hunger", id) end
      end
    end
  end
end

function on_draw()
  local parts = {}
  for id = 1, game.players() do
    local bars = math.ceil(8 * belly[id] / full)
    parts[id] = bars > 0 and ("●"):rep(bars) .. ("·"):rep(8 - bars) or "starving!"
    local x, y = snake.segment(snake.length(id), id)
    if bars <= 0 and snake.alive(id) and x and y then draw.text(x, y, "!", "red") end
  end
  draw.hud("Belly", table.concat(parts, "  |  "))
end
