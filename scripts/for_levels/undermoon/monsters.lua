-- The monsters. Each is an item, which glides when it is moved, and a coroutine, so that its
-- behaviour reads from top to bottom: warn, wait, strike, rest.

local hero = require("hero")
local omens = require("omens")

---@class Monster: Cell
---@field kind MonsterKind
---@field item integer
---@field health integer
---@field most_health integer
---@field think fun(monster: Monster) Runs it for one tick.
---@field struck_at integer?

---@class MonsterKind
---@field name string
---@field mark string Its letter in a map.
---@field sprite string
---@field color Color Of its sparks.
---@field health integer
---@field reach integer How many cells it covers on each side of its middle.
---@field act fun(monster: Monster) One round of its behaviour, which must wait at least once.

local DIRS = { "up", "left", "down", "right" }
local KINDS = {} ---@type table<string, MonsterKind>

local monsters = {}
monsters.all = {} ---@type Monster[]

---@param ticks integer
local function wait(ticks)
  for _ = 1, ticks do coroutine.yield() end
end

---@param kind MonsterKind
---@param x integer
---@param y integer
---@param extra_health integer
local function add(kind, x, y, extra_health)
  local health = kind.health + extra_health
  local item = items.add(x, y, { kind = kind.sprite, sprite = kind.sprite, solid = true })
  local think = coroutine.wrap(function(monster)
    wait(math.random(3, 10)) -- so that they do not march in step
    while true do kind.act(monster) end
  end)
  monsters.all[#monsters.all + 1] =
    { kind = kind, x = x, y = y, item = item, health = health, most_health = health, think = think }
end

---@param monster Monster
---@param dir Direction
---@return boolean moved
local function step(monster, dir)
  local x, y = board.step(monster.x, monster.y, dir)
  if not (x and y and board.is_free(x, y)) then return false end
  local reach = monster.kind.reach
  for near_y = y - reach, y + reach do
    for near_x = x - reach, x + reach do
      local is_own = near_x == monster.x and near_y == monster.y
      if not is_own and not board.is_free(near_x, near_y) then return false end
    end
  end
  if monsters.at(x, y, monster) then return false end
  monster.x, monster.y = x, y
  items.move(monster.item, x, y)
  return true
end

---@param monster Monster
local function wander(monster)
  step(monster, DIRS[math.random(#DIRS)])
end

---@param monster Monster
---@return integer? distance To the head, before the step.
local function approach(monster)
  local dir, distance = board.path(monster.x, monster.y, snake.head())
  if distance ~= 1 and not (dir and step(monster, dir)) then wander(monster) end
  return distance
end

---@param monster Monster
---@return Direction?, Cell[]? line The line along which it sees the head.
local function look(monster)
  for _, dir in ipairs(DIRS) do
    local line = omens.ray(monster, dir)
    if omens.has_head(line) then return dir, line end
  end
end

---@param monster Monster
local function drop_star(monster)
  local x, y = snake.head()
  local line = omens.ray({ x = x, y = y }, snake.dir())
  local aim = line[math.min(7, #line)] or { x = x, y = y }
  omens.add(monster, omens.area(aim.x - 1, aim.y - 1, aim.x + 1, aim.y + 1), 8)
end

---@param monster Monster
---@return boolean
local function is_angry(monster)
  return monster.health <= monster.most_health / 2
end

KINDS.mite = {
  name = "a mite", mark = "m", sprite = "mite", color = "#f07f3c", health = 1, reach = 0,
  act = function(mite)
    if approach(mite) == 1 then hero.hurt(mite.kind.name) end
    wait(3)
  end,
}

KINDS.eye = {
  name = "an eye", mark = "e", sprite = "eye", color = "#e0529f", health = 3, reach = 0,
  act = function(eye)
    local _, line = look(eye)
    if not line then return wait(1) end
    omens.add(eye, line, 7)
    wait(16)
  end,
}

KINDS.ram = {
  name = "a ram", mark = "r", sprite = "ram", color = "#a3b0d1", health = 4, reach = 0,
  act = function(ram)
    local dir, line = look(ram)
    if not (dir and line) then
      if game.tick() % 4 == 0 then approach(ram) end
      return wait(1)
    end
    omens.add(ram, line, 6)
    wait(5)
    while step(ram, dir) and step(ram, dir) do wait(1) end
    wait(10)
  end,
}

KINDS.seer = {
  name = "a seer", mark = "s", sprite = "seer", color = "#9a62e8", health = 4, reach = 0,
  act = function(seer)
    drop_star(seer)
    for _ = 1, 4 do
      wait(6)
      wander(seer)
    end
  end,
}

KINDS.umbra = {
  name = "the Umbra", mark = "U", sprite = "umbra", color = "#ffc94d", health = 110, reach = 1,
  act = function(umbra)
    local width, height = board.size()
    local began_angry = is_angry(umbra)
    local rest = began_angry and 5 or 9

    -- A cross of shadow, as wide as itself.
    omens.add(umbra, omens.area(0, umbra.y - 1, width, umbra.y + 1), 9)
    omens.add(umbra, omens.area(umbra.x - 1, 0, umbra.x + 1, height), 9)
    wait(9 + rest)

    for _ = 1, began_angry and 4 or 2 do
      drop_star(umbra)
      wait(rest)
    end

    if began_angry then -- stripes over the whole lair
      for x = math.random(3), width, 3 do omens.add(umbra, omens.area(x, 0, x, height), 10) end
      wait(10 + rest)
    end

    for _, side in ipairs({ -2, 2 }) do
      local x, y = umbra.x, umbra.y + side
      if #monsters.all < 7 and board.is_free(x, y) then add(KINDS.mite, x, y, 1) end
    end
    for _ = 1, 5 do
      approach(umbra)
      wait(2)
    end
  end,
}

---@param extra_health integer
function monsters.add_from_map(extra_health)
  monsters.all = {}
  for _, kind in pairs(KINDS) do
    for _, cell in ipairs(board.marks(kind.mark)) do
      if not items.at(cell.x, cell.y) then add(kind, cell.x, cell.y, extra_health) end
    end
  end
end

---@return boolean
function monsters.are_on_board()
  for _, monster in ipairs(monsters.all) do
    if items.get(monster.item) then return true end
  end
  return false
end

---@param x integer
---@param y integer
---@param except Monster?
---@return Monster?
function monsters.at(x, y, except)
  for _, it in ipairs(monsters.all) do
    local covers = math.max(math.abs(it.x - x), math.abs(it.y - y)) <= it.kind.reach
    if covers and it ~= except and it.health > 0 then return it end
  end
end

---@return Monster?
function monsters.boss()
  for _, monster in ipairs(monsters.all) do
    if monster.kind == KINDS.umbra and monster.health > 0 then return monster end
  end
end

---@param monster Monster
---@param damage integer
function monsters.wound(monster, damage)
  monster.health, monster.struck_at = monster.health - damage, game.tick()
  local is_slain, is_boss = monster.health <= 0, monster.kind.reach > 0
  game.sound(is_slain and "slain" or "struck")
  game.burst(monster.x, monster.y, monster.kind.color, is_slain and 16 or 4)
  if is_slain and is_boss then
    game.burst(monster.x, monster.y, "#fff2c2", 100)
    game.shake(0.7)
  end
end

function monsters.update()
  for i = #monsters.all, 1, -1 do
    local monster = monsters.all[i]
    if monster.health > 0 and items.get(monster.item) then -- another mod may have taken it
      monster.think(monster)
    else
      table.remove(monsters.all, i)
      items.remove(monster.item)
      snake.add_score(5 * monster.kind.health)
      if math.random(8) == 1 and board.is_free(monster.x, monster.y) then
        items.add(monster.x, monster.y, { kind = "heart", sprite = "heart" })
      end
    end
  end
end

function monsters.draw()
  for _, monster in ipairs(monsters.all) do
    local x, y, kind = monster.x, monster.y, monster.kind
    if kind.reach > 0 then
      local sprite = is_angry(monster) and "angry_umbra" or "umbra"
      draw.sprite(x, y, sprite, { id = monster, size = 3.5 })
    elseif monster.health < monster.most_health then
      local share = math.max(0, monster.health) / monster.most_health
      draw.rect(x, y - 0.2, share, 0.14, "red", { id = monster })
    end
    if monster.struck_at == game.tick() then
      draw.sprite(x, y, "glow", { layer = "under", size = kind.reach * 3 + 2 })
    end
  end
end

return monsters
