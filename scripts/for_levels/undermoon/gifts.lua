-- The upgrades, of which the player picks one between caves.

local hero = require("hero")

---@class Gift
---@field text string
---@field left number How many more times it can be taken.
---@field give fun()

---@type Gift[]
local GIFTS = {
  { text = "Hot spit: +1 damage", left = 2, give = function() hero.damage = hero.damage + 1 end },
  { text = "Forked tongue: three shots", left = 1, give = function() hero.is_forked = true end },
  { text = "Comet spit: shots pierce", left = 1, give = function() hero.is_piercing = true end },
  {
    text = "Thorns: a long tail that stings",
    left = 1,
    give = function()
      hero.has_thorns = true
      snake.grow(4)
      snake.set_color("lime") -- for a terminal
    end,
  },
  {
    text = "Great nova: wider and sooner",
    left = 2,
    give = function()
      hero.nova_radius, hero.nova_ticks = hero.nova_radius + 1, hero.nova_ticks - 12
    end,
  },
}

-- Always on offer, so that no run is lost to the luck of the draw.
---@type Gift
local MILK = {
  text = "Moon milk: heal 4, +1 max health",
  left = math.huge,
  give = function()
    hero.most_health = hero.most_health + 1
    hero.heal(4)
  end,
}

local gifts = {}
local offered = {} ---@type Gift[]

function gifts.offer()
  local pool, texts = {}, {}
  for _, gift in ipairs(GIFTS) do
    if gift.left > 0 then table.insert(pool, math.random(#pool + 1), gift) end
  end
  offered = table.move(pool, 1, math.min(2, #pool), 1, {})
  offered[#offered + 1] = MILK
  for i, gift in ipairs(offered) do texts[i] = gift.text end
  game.ask("Choose a gift", texts)
end

---@param index integer
function gifts.take(index)
  local gift = offered[index]
  gift.left = gift.left - 1
  gift.give()
  game.sound("power")
end

return gifts
