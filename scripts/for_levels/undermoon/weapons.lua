-- The player's attacks: spit, the nova and thorns.

local hero = require("hero")
local monsters = require("monsters")

---@class Shot: Cell
---@field dir Direction
---@field struck table<Monster, boolean> Shared by a volley, which wounds each monster once.
---@field is_spent boolean?

local SHOT_SPEED = 3 -- cells a tick
local SPIT_TICKS, THORN_TICKS = 2, 4
local NOVA_DAMAGE = 3

local weapons = {}
local shots = {} ---@type Shot[]
local spat_at, nova_at = -math.huge, -math.huge

function weapons.reset()
  shots, nova_at = {}, -math.huge
end

local function spit()
  local x, y = snake.head()
  local dir, struck, spread = snake.dir(), {}, hero.is_forked and 1 or 0
  local is_level = dir == "left" or dir == "right"
  for side = -spread, spread do
    local from_x, from_y = is_level and x or x + side, is_level and y + side or y
    shots[#shots + 1] = { x = from_x, y = from_y, dir = dir, struck = struck }
  end
  spat_at = game.tick()
  game.sound("spit")
end

local function nova()
  local x, y = snake.head()
  for _, monster in ipairs(monsters.all) do
    local distance = math.sqrt((monster.x - x) ^ 2 + (monster.y - y) ^ 2) - monster.kind.reach
    if distance <= hero.nova_radius + 0.5 then monsters.wound(monster, NOVA_DAMAGE) end
  end
  nova_at = game.tick()
  game.sound("nova")
  game.burst(x, y, "#7fe3ff", 30)
  game.shake(0.12)
end

local function sting()
  local body = snake.body()
  for _, monster in ipairs(monsters.all) do
    for _, cell in ipairs(body) do
      local apart = math.max(math.abs(cell.x - monster.x), math.abs(cell.y - monster.y))
      if apart <= monster.kind.reach + 1 then
        monsters.wound(monster, 1)
        break
      end
    end
  end
end

---@param shot Shot
local function fly(shot)
  -- The cell that it is on counts too, since a monster may have stepped there.
  for steps = 0, SHOT_SPEED do
    if steps > 0 then
      local x, y = board.step(shot.x, shot.y, shot.dir)
      if not (x and y and board.at(x, y) == "floor") then
        shot.is_spent = true
        return
      end
      shot.x, shot.y = x, y
    end
    local monster = monsters.at(shot.x, shot.y)
    if monster then
      if not shot.struck[monster] then monsters.wound(monster, hero.damage) end
      shot.struck[monster], shot.is_spent = true, not hero.is_piercing
      if shot.is_spent then return end
    end
  end
end

---@param pressed table<string, boolean>
function weapons.update(pressed)
  local now = game.tick()
  for i = #shots, 1, -1 do
    if shots[i].is_spent then table.remove(shots, i) end -- a tick late, so that it is seen to land
  end
  if pressed.spit and now >= spat_at + SPIT_TICKS then spit() end
  if pressed.nova and now >= nova_at + hero.nova_ticks then nova() end
  if hero.has_thorns and now % THORN_TICKS == 0 then sting() end
  for _, shot in ipairs(shots) do fly(shot) end
end

function weapons.draw()
  for _, shot in ipairs(shots) do
    local size = 0.8 + hero.damage / 5
    draw.sprite(shot.x, shot.y, "spit", { id = shot, dir = shot.dir, size = size })
  end
  local since = game.tick() - nova_at
  if since < 2 then
    local x, y = snake.head()
    local size = 2 * hero.nova_radius + since
    draw.sprite(x, y, "nova", { id = "nova", size = size, opacity = since == 0 and 1 or 0.35 })
  end
  draw.bar("Nova", math.min(since, hero.nova_ticks), hero.nova_ticks, "cyan")
end

return weapons
