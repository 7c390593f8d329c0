-- Play with this mod, then change it: the game follows at once.
-- The game calls whichever of these hooks a mod defines:
--   on_start  on_choice  on_action  on_move  on_hit  on_eat
--   on_death  on_food  on_tick  on_end  on_draw

mod = {
  description = "Every third bite pays a bonus",
  -- Players can change these where they choose their mods.
  settings = {
    bonus = { default = 5, min = 0, max = 100 },
  },
}

-- Variables last for one game, and start afresh with the next.
local bites = 0

-- A snake is eating. Change e.points or e.grow to change what it gets.
-- The next line says what e holds, for editors that complete names.
---@param e EatEvent
function on_eat(e)
  bites = bites + 1
  if bites % 3 == 0 then
    e.points = e.points + game.setting("bonus")
    game.say("Bonus!")
  end
end

-- Runs after every tick. Only this hook can draw, and it cannot change the game.
function on_draw()
  draw.hud("Bonus in", 3 - bites % 3)
end

-- Try this next: remove the first two dashes of each line below,
-- and Space turns the snake round.
-- ---@param e ActionEvent
-- function on_action(e)
--   snake.reverse(e.snake)
-- end
