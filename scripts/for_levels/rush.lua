mod = { description = "Food is a star worth ten points, and each one makes you faster" }

local STEP_MS = 5
local FASTEST_MS = 60

function on_food(e)
  items.set(e.item, { shape = "star", color = "gold" })
end

function on_eat(e)
  if e.kind ~= "food" then return end
  e.points = e.points * 10
  -- A game that is already faster than the floor is left as it is.
  if game.interval() > FASTEST_MS then
    game.set_interval(math.max(FASTEST_MS, game.interval() - STEP_MS))
  end
end
