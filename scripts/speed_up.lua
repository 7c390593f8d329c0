mod = {
  description = "Faster with every bite",
  settings = { step = { default = 5, min = 0, max = 50 } },
}

function on_eat(e)
  game.set_interval(math.max(40, game.interval() - game.setting("step")))
end
