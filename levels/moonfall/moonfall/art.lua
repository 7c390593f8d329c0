-- How the snake, the gate and a fall look.

local art = {}

art.items = {}
for _, kind in ipairs({ "rock", "cloud", "thorns" }) do
  art.items[kind] = { kind = kind, sprite = kind, solid = true }
end

---@param head string A sprite.
function art.dress(head)
  snake.set_look({ head = head, body = "body", corner = "corner", tail = "tail" })
end

---Raises dust wherever something that fell has come to rest on the ground.
---@param falls table<Body, Fall>
function art.land(falls)
  local deepest = 0
  for _, fall in pairs(falls) do
    for _, cell in ipairs(fall.from) do
      local y = cell.y + fall.depth
      if board.at(cell.x, y + 1) == "wall" then game.burst(cell.x, y + 0.5, "#f2d99a", 5) end
      if board.at(cell.x, y + 1) then deepest = math.max(deepest, fall.depth) end
    end
  end
  if deepest == 0 then return end
  game.sound("thud")
  game.shake(math.min(0.03 * deepest, 0.12))
end

---@param gate Cell
---@param is_open boolean
function art.draw_gate(gate, is_open)
  -- With an id, the glow swells as the gate opens.
  draw.sprite(gate.x, gate.y, "glow", { layer = "under", id = "glow", size = is_open and 2 or 0 })
  -- A rock would hide it, so then it shows small on the rock.
  local options = items.at(gate.x, gate.y) and { size = 0.6 } or { layer = "under" }
  draw.sprite(gate.x, gate.y, is_open and "open" or "shut", options)
end

---A whole fall takes one tick, so it leaves streaks in the air that it fell through.
---@param fall Fall
function art.draw_fall(fall)
  for _, cell in ipairs(fall.from) do
    for step = 1, fall.depth do
      local opacity = 0.4 + 0.6 * step / fall.depth
      draw.sprite(cell.x, cell.y + step - 1, "streak", { layer = "under", opacity = opacity })
    end
  end
end

return art
