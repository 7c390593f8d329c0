-- Makes the map of each cave.

local caves = {}

-- `monsters` has a letter for each one: see monsters.lua.
caves.PLAN = {
  { monsters = "mmm", hint = "Steer, and spit at the mites!" },
  { monsters = "mmmee", hint = "Keep your head off the red cells" },
  { monsters = "mmmmmmme", hint = "A swarm! Nova hits all around you" },
  { monsters = "mmmrre", hint = "Rams charge in a straight line" },
  { monsters = "mmmmsse", hint = "Seers drop stars in your path" },
  { monsters = "mmmmrrree", hint = "Only your head can be hurt" },
  { monsters = "mmmmmrreess", hint = "Something stirs below" },
  { monsters = "U", hint = "The Umbra! Spit, and keep moving", is_lair = true },
}

---@alias Grid string[][] Rows of letters, counted from 1.

---@param grid Grid
---@param left integer
---@param top integer
---@param right integer
---@param bottom integer
local function try_rock(grid, left, top, right, bottom)
  -- A rock needs bare floor all round it. Then there is always a way past, and so no cave can
  -- have a part that is cut off.
  for y = top - 1, bottom + 1 do
    for x = left - 1, right + 1 do
      if not grid[y] or grid[y][x] ~= "." then return end
    end
  end
  for y = top, bottom do
    for x = left, right do grid[y][x] = "#" end
  end
end

---@param width integer
---@param height integer
---@return Grid
local function hollow(width, height)
  local grid, bevel = {}, math.random(3, 5)
  for y = 1, height do
    grid[y] = {}
    for x = 1, width do
      local across, down = math.min(x - 1, width - x), math.min(y - 1, height - y)
      grid[y][x] = (across == 0 or down == 0 or across + down < bevel) and "#" or "."
    end
  end
  return grid
end

---@param depth integer
---@return string[] rows
function caves.dig(depth)
  local plan = caves.PLAN[depth]
  local width, height = math.random(15, 18) + depth // 2, math.random(11, 14) + depth // 2
  if plan.is_lair then width, height = 21, 17 end
  local grid, middle = hollow(width, height), (height + 1) // 2

  -- The letter `a` does nothing but keep rocks out of the player's first steps.
  for x = 2, 6 do grid[middle][x] = "a" end
  grid[middle][4], grid[middle][width - 2] = ">", "X"

  if plan.is_lair then
    grid[middle][width - 6] = plan.monsters
  else
    for _ = 1, width * height // 16 do
      local x, y = math.random(3, width - 2), math.random(3, height - 2)
      try_rock(grid, x, y, x + math.random(0, 2), y + math.random(0, 1))
    end
    local spots = {} -- well away from the start
    for y = 2, height - 1 do
      for x = 10, width - 1 do
        if grid[y][x] == "." then spots[#spots + 1] = { x = x, y = y } end
      end
    end
    for letter in plan.monsters:gmatch(".") do
      local spot = table.remove(spots, math.random(#spots))
      grid[spot.y][spot.x] = letter
    end
  end

  local rows = {}
  for y, row in ipairs(grid) do rows[y] = table.concat(row) end
  return rows
end

return caves
