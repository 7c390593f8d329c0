-- The smallest useful mod: one hook changes the game, and one shows what changed.

mod = {
  description = "Faster with every bite",
  settings = {
    step = { default = 5, min = 0, max = 50, description = "Milliseconds off a tick, per bite" },
    fastest = { default = 40, min = 10, max = 1000, description = "The shortest tick, in ms" },
  },
}

function on_eat(e)
  -- Players are snakes 1 to game.players(). Any others were added by mods.
  if e.kind ~= "food" or e.snake > game.players() then return end
  local interval, fastest = game.interval(), game.setting("fastest")
  if interval > fastest then
    game.set_interval(math.max(fastest, interval - game.setting("step")))
  end
end

function on_draw()
  draw.hud("Speed", string.format("%.1f", 1000 / game.interval())) -- in cells a second
end
