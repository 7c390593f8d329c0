-- The hunters. Each is a hidden snake of one cell, so that bots and `run` can tell where it is,
-- and is drawn as a sprite, so that it can glide at a speed of its own.

local maze = require("maze")

---@class Hunter
---@field name string Also that of its sprite.
---@field kind Kind
---@field id integer Its snake.
---@field home Cell
---@field cell Cell
---@field came Direction The way that it entered the cell.
---@field dir Direction The way that it will leave.
---@field progress number Across the cell, from 0 to 1.
---@field sleep integer Ticks until it wakes. Asleep, it is harmless.
---@field is_dazzled boolean

---@class Kind
---@field name string
---@field mark string Its letter in a map.
---@field habit string
---@field pace number Times the round's speed.
---@field goal fun(hunter: Hunter): Cell? Where it wants to be; nil to wander.

local OFFSETS = { up = { 0, -1 }, down = { 0, 1 }, left = { -1, 0 }, right = { 1, 0 } }

---@return Cell cell Up to six steps in front of the player.
local function ahead_of_player()
  local cell = maze.head()
  for _ = 1, 6 do cell = maze.step(cell, snake.dir()) or cell end
  return cell
end

---@param hunter Hunter
---@return boolean
local function sees_player(hunter)
  local cell, head = hunter.cell, maze.key(maze.head())
  for _ = 1, 10 do
    cell = maze.step(cell, hunter.dir) or cell
    if maze.key(cell) == head then return true end
  end
  return false
end

---@param hunter Hunter
---@return boolean
local function is_pouncing(hunter)
  return hunter.name == "fox" and hunter.sleep == 0 and not hunter.is_dazzled
    and sees_player(hunter)
end

---@type Kind[]
local KINDS = {
  { name = "owl", mark = "W", habit = "follows you", pace = 1, goal = maze.head },
  { name = "moth", mark = "M", habit = "wanders", pace = 0.9, goal = function() end },
  { name = "bat", mark = "B", habit = "cuts you off", pace = 1, goal = ahead_of_player },
  { name = "fox", mark = "F", habit = "pounces", pace = 0.6, goal = maze.head },
}

local hunters = {}
hunters.FADING = 14 -- dazzled hunters flicker for these last ticks of moonlight
local all = {} ---@type Hunter[]

---@param hunter Hunter
---@return Direction
local function choose_way(hunter)
  -- Hunters turn back only at a dead end, so a player can tell where they will go.
  local back, ways = maze.BACK[hunter.came], {}
  for _, dir in ipairs(maze.DIRS) do
    if dir ~= back and maze.step(hunter.cell, dir) then ways[#ways + 1] = dir end
  end
  if #ways < 2 then return ways[1] or back end

  local goal = hunter.is_dazzled and maze.head() or hunter.kind.goal(hunter)
  -- One slip in eight keeps a pack from closing every way out.
  if not goal or math.random(8) == 1 then return ways[math.random(#ways)] end
  local steps, best, least = maze.flood(goal), back, math.huge
  for _, dir in ipairs(ways) do
    local cost = steps[maze.key(assert(maze.step(hunter.cell, dir)))] or 0
    if hunter.is_dazzled then cost = -cost end
    if cost < least then best, least = dir, cost end
  end
  return best
end

---@param hunter Hunter
---@param cell Cell
local function enter(hunter, cell)
  hunter.cell, hunter.came = cell, hunter.dir
  hunter.dir = choose_way(hunter)
  snake.set_body({ cell }, hunter.dir, hunter.id)
end

---@param hunter Hunter
---@param ticks integer
function hunters.put_to_sleep(hunter, ticks)
  hunter.sleep, hunter.is_dazzled, hunter.progress, hunter.dir = ticks, false, 0.5, "up"
  enter(hunter, hunter.home)
end

function hunters.send_home()
  for i, hunter in ipairs(all) do hunters.put_to_sleep(hunter, 12 * i - 11) end
end

function hunters.add_from_map()
  all = {}
  for _, kind in ipairs(KINDS) do
    for _, home in ipairs(board.marks(kind.mark)) do
      local id = snake.add({ x = home.x, y = home.y, length = 1 })
      snake.set_look({ hidden = true }, id)
      all[#all + 1] = {
        name = kind.name, kind = kind, id = id, home = home, cell = home,
        came = "up", dir = "up", progress = 0.5, sleep = 0, is_dazzled = false,
      }
    end
  end
end

---@param id integer A snake.
---@return boolean
function hunters.owns(id)
  for _, hunter in ipairs(all) do
    if hunter.id == id then return true end
  end
  return false
end

function hunters.dazzle()
  for _, hunter in ipairs(all) do hunter.is_dazzled = true end
end

function hunters.recover()
  for _, hunter in ipairs(all) do hunter.is_dazzled = false end
end

---@param speed number In cells a tick, where the player's is 1.
---@param came_from Cell Where the player's head was before this tick.
---@return Hunter[] met Those that have met the head.
function hunters.move(speed, came_from)
  local head, met = maze.head(), {}
  for _, hunter in ipairs(all) do
    local from = hunter.cell
    if hunter.sleep > 0 then
      local is_near = math.abs(head.x - from.x) + math.abs(head.y - from.y) < 3
      hunter.sleep = math.max(hunter.sleep - 1, is_near and 1 or 0) -- never wake under a nose
    else
      local pace = hunter.is_dazzled and 0.45 or speed * hunter.kind.pace
      hunter.progress = hunter.progress + (is_pouncing(hunter) and 1 or pace)
      if hunter.progress >= 1 then
        hunter.progress = hunter.progress - 1
        enter(hunter, maze.step(from, hunter.dir) or from)
      end
    end
    local here = maze.key(hunter.cell)
    local swapped = maze.key(from) == maze.key(head) and here == maze.key(came_from)
    local is_about = hunter.sleep == 0 or hunter.is_dazzled
    if is_about and (here == maze.key(head) or swapped) then met[#met + 1] = hunter end
  end
  return met
end

---@param moonlight integer Ticks of it left.
---@param with_habits boolean
function hunters.draw(moonlight, with_habits)
  local is_fading = moonlight < hunters.FADING and moonlight % 4 < 2
  for _, hunter in ipairs(all) do
    local along = hunter.progress - 0.5
    local offset = OFFSETS[along < 0 and hunter.came or hunter.dir]
    local x, y = hunter.cell.x + offset[1] * along, hunter.cell.y + offset[2] * along
    local sprite = hunter.name
    if hunter.is_dazzled and not is_fading then
      sprite = sprite .. "_dazzled"
    elseif hunter.sleep > 0 and not with_habits then
      sprite = sprite .. "_asleep"
    end
    draw.sprite(x, y, sprite, { id = hunter, size = 1.25 })
    if with_habits then
      local width = #hunter.kind.habit * 0.27 + 0.4
      draw.rect(x + 0.5 - width / 2, y + 1.15, width, 0.7, "#10142c")
      draw.text(x, y + 1, hunter.kind.habit, "white", { size = 0.85 })
    elseif is_pouncing(hunter) then
      draw.sprite(x, y - 0.9, "alarm", { id = hunter.id, size = 1.25 })
    end
  end
end

return hunters
