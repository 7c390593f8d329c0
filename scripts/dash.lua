-- Shows the action key, and how to move a whole snake with snake.set_body.

mod = {
  description = "The action key shoots you forward",
  settings = {
    distance = { default = 4, min = 1, max = 30, description = "Extra cells that a dash covers" },
    cooldown = { default = 15, min = 1, max = 200, description = "Ticks until the next dash" },
  },
}

local ready_at = { 0, 0, 0, 0 } -- by player: a tick
local trails = { {}, {}, {}, {} } -- by player: the cells of the last dash

---The free cells straight ahead that a dash may cover.
---@param id integer
---@return Cell[]
local function runway(id)
  local cells, dir, distance = {}, snake.dir(id), math.floor(game.setting("distance"))
  local x, y = snake.head(id)
  local margin = 2 -- one cell for the ordinary move that follows the dash, and one to turn in
  while #cells < distance + margin do
    local next_x, next_y = board.step(x, y, dir)
    if not next_x or not next_y or board.at(next_x, next_y) == "wall" then break end
    if snake.at(next_x, next_y) then break end
    local item = items.get(items.at(next_x, next_y) or 0) -- no item has the id 0
    if item and (item.solid or item.points < 0) then break end
    if item then -- placing a snake eats nothing, so leave the bite to the ordinary move
      margin = 0
      break
    end
    x, y = next_x, next_y
    table.insert(cells, { x = x, y = y })
  end
  return { table.unpack(cells, 1, math.min(distance, #cells - margin)) }
end

function on_action(e)
  local id = e.snake
  local cells = game.tick() >= ready_at[id] and runway(id) or {}
  if #cells == 0 then return end
  local body = snake.body(id)
  for _, cell in ipairs(cells) do
    table.insert(body, 1, cell) -- a new head,
    table.remove(body) -- and one less at the tail
  end
  snake.set_body(body, snake.dir(id), id)
  ready_at[id], trails[id] = game.tick() + game.setting("cooldown"), cells
  game.sound("dash")
end

function on_new_map()
  trails = { {}, {}, {}, {} }
end

function on_draw()
  local parts, cooldown = {}, game.setting("cooldown")
  for id = 1, game.players() do
    local wait = ready_at[id] - game.tick() - 1
    local bars = math.floor(5 * (1 - wait / cooldown))
    parts[id] = wait <= 0 and "ready" or ("●"):rep(bars) .. ("·"):rep(5 - bars)
    if cooldown - wait <= 3 then
      for _, cell in ipairs(trails[id]) do draw.cell(cell.x, cell.y, "#35cfe040") end
    end
  end
  draw.hud("Dash", table.concat(parts, "  |  "))
end
