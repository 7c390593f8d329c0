-- Shows snake.reverse, and how on_hit can soften a crash.

mod = {
  description = "Every bite swaps your head and your tail",
  settings = {
    every = { default = 1, min = 1, max = 20, description = "Bites between swaps" },
    grace = { default = 3, min = 0, max = 20, description = "Safe ticks after a swap" },
  },
}

local bites = { 0, 0, 0, 0 } -- by player
local safe_until = {}

function on_eat(e)
  if e.kind == "food" and e.snake <= game.players() then bites[e.snake] = bites[e.snake] + 1 end
end

-- Swapping here, not in on_eat, lets every other mod see the bite with the head still on it.
function on_tick(e)
  for id = 1, game.players() do
    if bites[id] >= game.setting("every") and snake.alive(id) then
      snake.reverse(id)
      bites[id], safe_until[id] = 0, e.tick + game.setting("grace")
      game.sound("portal")
    end
  end
end

-- The new head may face a wall, so for a moment a crash is only a bump.
function on_hit(e)
  if e.result == "die" and game.tick() <= (safe_until[e.snake] or 0) then e.result = "stop" end
end

-- Marks the tail when the next bite will make it the head.
function on_draw()
  for id = 1, game.players() do
    if snake.alive(id) and snake.length(id) > 1 and bites[id] + 1 >= game.setting("every") then
      local x, y = snake.segment(snake.length(id), id)
      if x and y then
        draw.cell(x, y, "#f5b92148")
        draw.text(x, y, "↔", "gold")
      end
    end
  end
end
