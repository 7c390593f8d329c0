-- The top level of the state in which one watch is evaluated. It sets up what the expression sees.

-- Rust defines these two before any function here is called. See metamethods.rs.
---@type fun(value: any): any
CONTENTS_OF = nil
---@type fun(value: any): string?
TYPE_OF_VIEW = nil

LIBRARY = {}
for name in string.gmatch([[_VERSION assert error ipairs pcall rawequal select tonumber tostring unpack
                            math string table utf8 game board snake items draw]], "%S+") do
  LIBRARY[name] = _G[name]
end

-- These ignore metatables, so they would take a view for an empty table.
for _, name in ipairs({ "next", "pairs", "rawget", "rawlen" }) do
  local original = _G[name]
  LIBRARY[name] = function(value, ...)
    return original(CONTENTS_OF(value), ...)
  end
end

---@param value any
---@return string
function LIBRARY.type(value)
  return TYPE_OF_VIEW(value) or type(value)
end

-- Before each evaluation, Rust puts in here the mod's variables that the expression names.
VARIABLES = setmetatable({}, { __index = LIBRARY })

ENVIRONMENT = setmetatable({}, {
  __index = VARIABLES,
  __newindex = function() error("a watch cannot assign to a variable", 0) end,
})
