-- Runs once, among the real globals. Mods get copies of what is listed here, and nothing else.

local allowed = {
  _G = [[_VERSION assert error getmetatable ipairs next pairs pcall print rawequal rawget rawlen
         rawset select setmetatable tonumber tostring type xpcall]],
  coroutine = "close create isyieldable resume running status wrap yield",
  math = [[abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger
           modf pi rad random randomseed sin sqrt tan tointeger type ult]],
  string = [[byte char find format gmatch gsub len lower match pack packsize rep reverse sub
             unpack upper]],
  table = "concat insert move pack remove sort unpack",
  utf8 = "char charpattern codepoint codes len offset",
}
local api = { "game", "board", "snake", "items", "draw" }

local lua_xpcall, write, gmatch, gsub = xpcall, print, string.gmatch, string.gsub

---@param ... any
function print(...)
  local parts = table.pack(...)
  for i = 1, parts.n do
    parts[i] = tostring(parts[i])
  end
  write(table.concat(parts, "\t"))
end

-- Lua counts no instructions in a handler for the meter's error, so skip the handler after a limit.
---@param body function
---@param handler function
---@param ... any
function xpcall(body, handler, ...)
  if type(handler) ~= "function" then
    error("bad argument #2 to 'xpcall' (function expected)", 2)
  end
  return lua_xpcall(body, function(problem)
    check_meter()
    return handler(problem)
  end, ...)
end

-- Lua's own `wrap` would close a failed coroutine without asking the meter.
---@param thread thread
---@param ok boolean
---@param ... any
local function resumed(thread, ok, ...)
  if ok then
    return ...
  end
  if coroutine.status(thread) == "dead" then
    local closed, problem = coroutine.close(thread)
    if not closed then
      error(problem, 0)
    end
  end
  error(..., 0)
end

---@param body function
---@return function
function coroutine.wrap(body)
  local thread = coroutine.create(body)
  return function(...)
    return resumed(thread, coroutine.resume(thread, ...))
  end
end

-- Native sizes and byte order are fixed as those of a 64-bit little-endian machine.
local portable = { l = "j", L = "J", T = "J", s = "s8", ["="] = "<", ["!"] = "!8" }
for _, name in ipairs({ "pack", "packsize", "unpack" }) do
  local original = string[name]
  string[name] = function(layout, ...)
    return original(type(layout) == "string" and "<" .. gsub(layout, "[lLTs=!]%d?", portable) or layout, ...)
  end
end

local string_metatable = getmetatable("")
string_metatable.__metatable = false

---@param from table
---@param names string
---@return table
local function pick(from, names)
  local picked = {}
  for name in gmatch(names, "%S+") do
    picked[name] = from[name]
  end
  return picked
end

---@return table
local function new_globals()
  local globals = pick(_G, allowed._G)
  for library, names in lua_next, allowed do
    globals[library] = library == "_G" and globals or pick(_G[library], names)
  end
  for _, name in ipairs(api) do
    local copy = {}
    for key, value in lua_next, _G[name] do
      copy[key] = value
    end
    globals[name] = lua_setmetatable(copy, { __index = getmetatable(_G[name]).__index })
  end
  return globals
end

