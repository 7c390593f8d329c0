-- Shows how to read a snake's body, and how to keep track of items that run out.

mod = {
  description = "Every bite leaves a stone copy of you behind, until it crumbles",
  settings = {
    lifetime = { default = 60, min = 10, max = 2000, description = "Ticks that a statue stands" },
  },
}

local STONE = { kind = "stone", solid = true, shape = "square", color = "silver" }
local CRACKED = { shape = "diamond", color = "gray" }
local statues = {} -- oldest first: { stones = item ids, age = ticks }

function on_eat(e)
  if e.kind ~= "food" or e.snake > game.players() then return end
  -- The stones go under the body, where no head can be about to arrive, and show as it slides off.
  local stones = {}
  for segment, cell in ipairs(snake.body(e.snake)) do
    if segment > 1 and board.at(cell.x, cell.y) == "floor" and not items.at(cell.x, cell.y) then
      table.insert(stones, items.add(cell.x, cell.y, STONE))
    end
  end
  table.insert(statues, { stones = stones, age = 0 })
  game.sound("push")
end

function on_tick()
  local lifetime = math.floor(game.setting("lifetime"))
  for _, statue in ipairs(statues) do
    statue.age = statue.age + 1
    if statue.age == lifetime - 8 then
      for _, id in ipairs(statue.stones) do
        if items.get(id) then items.set(id, CRACKED) end -- another mod may have removed it
      end
    end
  end
  while statues[1] and statues[1].age >= lifetime do
    for _, id in ipairs(table.remove(statues, 1).stones) do items.remove(id) end
  end
end
