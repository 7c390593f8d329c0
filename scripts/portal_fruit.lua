-- Shows how to restyle the game's own food in on_food, and how to teleport a head.

mod = {
  description = "Fruit comes in pairs: bite one, and come out of the other",
  settings = {
    grace = { default = 3, min = 0, max = 20, description = "Safe ticks after a jump" },
  },
}

local COLORS = { "cyan", "orange", "violet", "lime", "pink" }
local partner = {} -- item id -> the id of the other fruit in its pair
local colors = {} -- item id -> the colour of its pair
local single = nil -- a fruit that is waiting for a partner
local pairs_made = 0
local safe_until = {} -- by snake

---Makes a fruit look like a portal, except while another mod has it locked.
---@param id integer
local function dress(id)
  local fruit = items.get(id)
  if fruit and not fruit.solid and fruit.shape ~= "ring" then
    items.set(id, { shape = "ring", color = colors[id] })
  end
end

function on_start()
  board.set_food(2 * board.food())
end

function on_food(e)
  if not single or not items.get(single) then
    single = e.item
    return
  end
  local color = COLORS[pairs_made % #COLORS + 1]
  partner[single], partner[e.item] = e.item, single
  colors[single], colors[e.item] = color, color
  dress(single)
  dress(e.item)
  single, pairs_made = nil, pairs_made + 1
end

function on_eat(e)
  local exit = partner[e.item] and items.get(partner[e.item])
  if not exit or exit.solid or snake.at(exit.x, exit.y) then return end
  items.remove(exit.id)
  snake.teleport(exit.x, exit.y, e.snake) -- only the head: the body follows it through
  safe_until[e.snake] = game.tick() + game.setting("grace")
  game.sound("portal")
end

-- The exit may face a wall, so for a moment a crash is only a bump.
function on_hit(e)
  if e.result == "die" and game.tick() <= (safe_until[e.snake] or 0) then e.result = "stop" end
end

-- A fruit that has lost its partner goes too, and the game lays out a fresh pair.
function on_tick()
  for id, other in pairs(partner) do
    if items.get(other) then
      dress(id)
    else
      items.remove(id)
      partner[id], colors[id] = nil, nil
    end
  end
end
