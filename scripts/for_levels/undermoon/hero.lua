-- The player's health, and the numbers that gifts improve.

local hero = {
  health = 6,
  most_health = 6,
  damage = 1,
  is_forked = false,
  is_piercing = false,
  has_thorns = false,
  nova_radius = 2.5,
  nova_ticks = 50,
}

local GRACE = 10 -- safe ticks after a wound
local hurt_at = -GRACE

---@return boolean
local function is_safe()
  return game.tick() < hurt_at + GRACE
end

---@param by string
function hero.hurt(by)
  if is_safe() then return end
  hero.health, hurt_at = math.max(0, hero.health - 1), game.tick()
  game.sound("hit")
  if hero.health == 0 then snake.kill("Slain by " .. by) end
end

---@param amount integer
function hero.heal(amount)
  hero.health = math.min(hero.most_health, hero.health + amount)
end

function hero.draw()
  if is_safe() then
    local x, y = snake.head()
    draw.circle(x, y, 1.1 - (game.tick() - hurt_at) * 0.06, "#e5484d90", { id = "wound" })
  end
  draw.bar("Health " .. hero.health, hero.health, hero.most_health, "red")
end

return hero
