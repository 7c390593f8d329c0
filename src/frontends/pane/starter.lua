-- Change this, and the game
-- follows as you type.

local bites = 0

function on_eat(e)
  bites = bites + 1
  if bites % 3 == 0 then
    e.points = e.points + 5
    game.say("Bonus!")
  end
end

function on_draw()
  local left = 3 - bites % 3
  draw.hud("Bonus in", left)
end

-- The game also calls on_start,
-- on_action, on_choice, on_move,
-- on_hit, on_death, on_food,
-- on_tick and on_end.
