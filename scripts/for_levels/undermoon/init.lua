-- A roguelike. Shows generated maps, named actions, a question between rooms, gauges and music.

mod = {
  description = "Fight down through the hollow moon, to the shadow at its heart",
  actions = { "spit", "nova" },
  sprites = require("sprites"),
  sounds = require("sounds"),
  marks = {
    m = { name = "Mite", sprite = "mite" },
    e = { name = "Eye", sprite = "eye" },
    r = { name = "Ram", sprite = "ram" },
    s = { name = "Seer", sprite = "seer" },
    U = { name = "The Umbra", sprite = "umbra" },
    X = { name = "Way down", sprite = "exit" },
  },
}

local caves = require("caves")
local gifts = require("gifts")
local hero = require("hero")
local monsters = require("monsters")
local omens = require("omens")
local scenery = require("scenery")
local weapons = require("weapons")

local depth = 0
local is_waiting = true -- a cave is still until the player presses something
local is_cleared = false
local pressed = {} ---@type table<string, boolean> The actions of this tick.

local function enter_cave()
  is_waiting, is_cleared = true, false
  monsters.add_from_map((depth - 1) // 3)
  omens.clear()
  weapons.reset()
  scenery.lay_out()
  game.music(monsters.boss() and "lair" or "caves")
end

local function descend()
  depth = depth + 1
  board.load(caves.dig(depth))
  enter_cave()
end

local function open_way_down()
  omens.clear()
  local way = board.marks("X")[1]
  if not way then -- a map from another mod may have none
    local x, y = board.random_free()
    if not (x and y) then return end
    way = { x = x, y = y }
  end
  is_cleared = true
  local heart = items.at(way.x, way.y)
  if heart then items.remove(heart) end
  items.add(way.x, way.y, { kind = "exit", sprite = "exit", points = 20 * depth })
  game.sound("cleared")
  game.burst(way.x, way.y, "#7fe3ff", 30)
  game.say("Clear! Take the whirlpool down")
end

function on_start()
  board.set_food(0)
  hero.dress()
  if #board.marks("X") == 0 then return descend() end
  depth = 1 -- a level whose map has a way down is the first cave
  enter_cave()
end

function on_new_map()
  -- A map that another mod loaded has swept the monsters away.
  if not monsters.are_on_board() then enter_cave() end
end

function on_action(e)
  pressed[e.action] = true -- used in on_tick, so that a shot follows this tick's turn
  is_waiting = false
end

function on_move(e)
  if e.snake ~= 1 then return end
  if e.input then is_waiting = false end
  local x, y = snake.head()
  local to_x, to_y = board.step(x, y, e.dir)
  local neck_x, neck_y = snake.segment(2)
  -- A snake cannot turn straight back, but it can be placed facing that way.
  if to_x == neck_x and to_y == neck_y then snake.set_body(snake.body(), e.dir) end
  local monster = to_x and to_y and monsters.at(to_x, to_y)
  if monster then hero.hurt(monster.kind.name) end
  if is_waiting or monster or board.at(to_x or x, to_y or y) == "wall" then e.stay = true end
end

function on_hit(e)
  e.result = e.cause == "self" and "pass" or "stop"
end

function on_eat(e)
  if e.kind == "heart" then
    hero.heal(1)
  elseif e.kind == "exit" then
    gifts.offer()
  end
end

function on_choice(e)
  gifts.take(e.index)
  descend()
end

function on_tick()
  hero.dress()
  if is_waiting then return end
  weapons.update(pressed)
  pressed = {}
  monsters.update()
  if depth == #caves.PLAN and not monsters.boss() then
    snake.add_score(50 * hero.health)
    return game.win({ text = "The Umbra is gone, and the moon shines again" })
  end
  omens.update()
  if #monsters.all == 0 and not is_cleared then open_way_down() end
end

function on_draw()
  if is_waiting then game.say(caves.PLAN[depth].hint) end
  scenery.draw()
  omens.draw()
  monsters.draw()
  weapons.draw()
  hero.draw()
  local boss = monsters.boss()
  if boss then
    draw.bar("Umbra", boss.health, boss.most_health, "violet")
  else
    draw.hud("Cave", depth .. "/" .. #caves.PLAN)
  end
end
