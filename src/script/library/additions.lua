-- Continues prelude.lua, in the same chunk. These globals came in rules 2, and replace its `print`.

local additions = { unpack = table.unpack, shared = {}, ["math.atan2"] = math.atan }

additions["math.pow"] = function(base, exponent)
  return base ^ exponent
end

local LOADING = {}

---@param name string
---@return any
function additions.require(name)
  if type(name) ~= "string" then
    error("require: `name` must be a text, such as \"enemies\"", 2)
  end
  local modules, path = find_module(name)
  if not modules then
    error(path, 2)
  elseif modules[path] == LOADING then
    error("require: `" .. name .. "` is still loading; two files require each other", 2)
  elseif modules[path] == nil then
    local chunk, problem = compile_module(path)
    if not chunk then
      error(problem, 0)
    end
    local result
    modules[path] = LOADING
    -- If the module fails, this clears LOADING, so that it can be required again.
    local _ <close> = lua_setmetatable({}, { __close = function() modules[path] = result end })
    result = chunk(name, path)
    if result == nil then
      result = true
    end
  end
  return modules[path]
end

---@param chunk string|function
---@param name? string
---@param _ any The mode, which is always text.
---@param ... any The globals.
---@return function?, string?
function additions.load(chunk, name, _, ...)
  if type(chunk) == "function" then
    local pieces = {}
    repeat
      pieces[#pieces + 1] = chunk() or ""
    until pieces[#pieces] == ""
    chunk, name = table.concat(pieces), name or "=(load)"
  elseif type(chunk) ~= "string" then
    error("bad argument #1 to 'load' (string expected, got " .. type(chunk) .. ")", 2)
  end
  return compile(chunk, name or chunk, ...)
end

local DEEPEST, MOST_SHOWN = 4, 100

---@param value any
---@param depth integer
---@param budget { left: integer }
---@return string
local function show(value, depth, budget)
  local metatable = getmetatable(value)
  if type(value) == "string" and depth > 0 then
    return string.format("%q", value)
  elseif type(value) ~= "table" or type(metatable) == "table" and rawget(metatable, "__tostring") then
    return tostring(value)
  end
  local parts, listed = {}, 0
  for key, item in next, value do
    if budget.left == 0 or depth == DEEPEST then
      parts[#parts + 1] = "..."
      break
    end
    budget.left = budget.left - 1
    local label = ""
    if key == listed + 1 then
      listed = key
    elseif type(key) == "string" and string.find(key, "^[%a_][%w_]*$") then
      label = key .. " = "
    else
      label = "[" .. show(key, depth + 1, budget) .. "] = "
    end
    parts[#parts + 1] = label .. show(item, depth + 1, budget)
  end
  return #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
end

---@param ... any
function additions.print(...)
  local parts = table.pack(...)
  for i = 1, parts.n do
    parts[i] = show(parts[i], 0, { left = MOST_SHOWN })
  end
  write(table.concat(parts, "\t"))
end

-- Lua's own functions have no serial number, so as keys they go in this order.
local ranks, count = {}, 0
for _, library in ipairs({ "_G", "coroutine", "math", "string", "table", "utf8" }) do
  for name in gmatch(allowed[library], "%S+") do
    count = count + 1
    ranks[_G[library][name]] = count
  end
end
for place, step in ipairs({ (ipairs({})), (utf8.codes("")), (utf8.codes("", true)) }) do
  ranks[step] = count + place
end

return { new_globals, string_metatable, ranks, additions }
