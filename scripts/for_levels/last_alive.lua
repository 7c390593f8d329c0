mod = { description = "With two players, the last one alive wins" }

function on_tick()
  if game.players() < 2 then return end
  local living = {}
  for id = 1, game.players() do
    if snake.alive(id) then living[#living + 1] = id end
  end
  -- When both die at once nobody is left, and the game is lost by the usual rule.
  if #living == 1 then
    game.say("Player " .. living[1] .. " wins")
    game.win()
  end
end
