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
local WINCE = 3 -- ticks for which the face shows it
local hurt_at = -GRACE

---@return boolean
local function is_safe()
  return game.tick() < hurt_at + GRACE
end

---@param by string
function hero.hurt(by)
  if is_safe() then return end
  hero.health, hurt_at = math.max(0, hero.health - 1), game.tick()
  local x, y = snake.head()
  game.sound("wound")
  game.burst(x, y, "#ff4d6a", 14)
  game.shake(0.2)
  hero.dress()
  if hero.health == 0 then snake.kill("Slain by " .. by) end
end

---@param amount integer
function hero.heal(amount)
  hero.health = math.min(hero.most_health, hero.health + amount)
end

function hero.dress()
  local skin = hero.has_thorns and "thorny_" or ""
  snake.set_look({
    head = game.tick() < hurt_at + WINCE and "hurt_head" or skin .. "head",
    body = skin .. "body",
    corner = skin .. "corner",
    tail = skin .. "tail",
  })
end

function hero.draw()
  if is_safe() then
    local x, y = snake.head()
    local size = 2.6 - (game.tick() - hurt_at) * 0.12
    draw.sprite(x, y, "glow", { id = "wound", layer = "under", size = size })
  end
  draw.bar("Health " .. hero.health, hero.health, hero.most_health, "red")
end

return hero
