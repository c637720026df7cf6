-- Runs before any world script. It takes out of Lua whatever reaches outside or differs between
-- runs, and puts a bound on the library functions that could loop inside C for ever.
local charge = ...

local raw_next, raw_setmetatable, raw_getmetatable, raw_tostring = next, setmetatable, getmetatable, tostring
local raw_format, raw_rep = string.format, string.rep
local raw_find, raw_match, raw_gsub = string.find, string.match, string.gsub

for _, name in ipairs { "collectgarbage", "dofile", "load", "loadfile", "warn" } do
  _G[name] = nil
end
string.dump, math.randomseed = nil, nil
math.random, _G.seeded_random = _G.seeded_random, nil
raw_getmetatable("").__metatable = false

-- A stable merge sort. Lua's own sort picks pivots by the clock, so its result can differ between
-- runs.
local function merge_sort(list, spare, first, last, before)
  if first >= last then return end
  local middle = (first + last) // 2
  merge_sort(list, spare, first, middle, before)
  merge_sort(list, spare, middle + 1, last, before)
  for index = first, middle do spare[index] = list[index] end
  local left, right = first, middle + 1
  while left <= middle do
    local to = left + right - middle - 1
    if right <= last and before(list[right], spare[left]) then
      list[to], right = list[right], right + 1
    else
      list[to], left = spare[left], left + 1
    end
  end
end

local function less(a, b) return a < b end

-- What `#` means in a script; see length.h. In this file `#` is still Lua's own.
local length = rawlen

function table.sort(list, before) merge_sort(list, {}, 1, length(list), before or less) end

function table.move(from, first, last, to, target)
  target = target or from
  if target == from and to > first then
    for offset = last - first, 0, -1 do target[to + offset] = from[first + offset] end
  else
    for offset = 0, last - first do target[to + offset] = from[first + offset] end
  end
  return target
end

-- These can shift or copy any number of elements in one instruction, so the wrappers charge for
-- each.
local raw_insert, raw_remove, raw_unpack, raw_concat = table.insert, table.remove, table.unpack, table.concat

-- Lua's own functions measure a list for themselves. Where holes would give them another length
-- than ours, they get a stand-in that states it.
local function with_length(list, size)
  if #list == size then return list end
  return raw_setmetatable({}, { __index = list, __newindex = list, __len = function() return size end })
end

local function refuse_list(value, name)
  error("bad argument #1 to '" .. name .. "' (table expected, got " .. type(value) .. ")")
end

function table.insert(list, ...)
  if type(list) ~= "table" then refuse_list(list, "insert") end
  local size, count = length(list), select("#", ...)
  if count == 1 then
    list[size + 1] = ...
    return
  end
  if count > 1 then charge(size - ...) end
  return raw_insert(with_length(list, size), ...)
end

function table.remove(list, position)
  if type(list) ~= "table" then refuse_list(list, "remove") end
  local size = length(list)
  if position then charge(size - position) end
  return raw_remove(with_length(list, size), position)
end

function table.unpack(list, first, last)
  last = last or length(list)
  charge(last - (first or 1))
  return raw_unpack(list, first, last)
end

function table.concat(list, separator, first, last)
  last = last or length(list)
  charge(1.0 * last - (first or 1))
  return raw_concat(list, separator, first, last)
end

-- Tables iterate in key order: numbers, strings, false, true.
local rank_of_type = { number = 1, string = 2, boolean = 3 }

local function key_before(a, b)
  local rank_a, rank_b = rank_of_type[type(a)], rank_of_type[type(b)]
  if not (rank_a and rank_b) then error("only tables with number, string or boolean keys have an order") end
  if rank_a ~= rank_b then return rank_a < rank_b end
  if rank_a == 3 then return b and not a end
  return a < b
end

local function sorted_keys(map)
  local keys = {}
  for key in raw_next, map do keys[#keys + 1] = key end
  merge_sort(keys, {}, 1, #keys, key_before)
  return keys
end

-- By table: the key that follows each key, for as long as one hook walks it with `next`.
local scratch = {}

function next(map, previous)
  local key = previous
  if previous == nil then
    scratch[map] = nil
    for candidate in raw_next, map do
      if key == nil or key_before(candidate, key) then key = candidate end
    end
  else
    if not scratch[map] then
      local keys, following = sorted_keys(map), {}
      for index = 1, #keys do following[keys[index]] = keys[index + 1] end
      -- The caller may have just removed the key that it is at.
      for index = #keys, 1, -1 do
        if key_before(previous, keys[index]) then following[previous] = keys[index] end
      end
      scratch[map] = following
    end
    repeat key = scratch[map][key] until key == nil or rawget(map, key) ~= nil
  end
  if key == nil then return nil end
  return key, rawget(map, key)
end

function pairs(map)
  if type(map) ~= "table" then error("pairs needs a table, not " .. type(map)) end
  local keys, index = sorted_keys(map), 0
  return function()
    repeat index = index + 1 until keys[index] == nil or rawget(map, keys[index]) ~= nil
    if keys[index] ~= nil then return keys[index], rawget(map, keys[index]) end
  end
end

-- Finalisers and weak tables depend on when garbage is collected, and __len can make the table
-- library loop without limit.
function setmetatable(object, metatable)
  for _, name in ipairs { "__gc", "__mode", "__len" } do
    if type(metatable) == "table" and rawget(metatable, name) ~= nil then error(name .. " is not available") end
  end
  return raw_setmetatable(object, metatable)
end

-- Lua prints a table or a function as its address, which differs between runs.
function tostring(value)
  local kind = type(value)
  if kind ~= "table" and kind ~= "function" then return raw_tostring(value) end
  local metatable = raw_getmetatable(value)
  return type(metatable) == "table" and rawget(metatable, "__tostring") and raw_tostring(value) or kind
end

function string.format(pattern, ...)
  if raw_find(raw_gsub(pattern, "%%%%", ""), "%%[-%d]*p") then error("%p is not available") end
  local values = table.pack(...)
  for index = 1, values.n do
    local kind = type(values[index])
    if kind == "table" or kind == "function" then values[index] = tostring(values[index]) end
  end
  return raw_format(pattern, table.unpack(values, 1, values.n))
end

function string.rep(text, count, separator)
  charge(count / 16)
  return raw_rep(text, count, separator)
end

local raw_len = utf8.len
function utf8.len(text, ...)
  charge(#raw_tostring(text) / 16)
  return raw_len(text, ...)
end

local every_byte = {}
for byte = 0, 255 do every_byte[byte + 1] = byte end
every_byte = string.char(raw_unpack(every_byte))

local function share_a_character(class, other)
  charge(32)
  local _, outside = raw_gsub(raw_gsub(every_byte, class, ""), other, "")
  return outside < select(2, raw_gsub(every_byte, other, ""))
end

-- Counts the repeats in a pattern that can make matching backtrack, in order to estimate its cost.
-- A repeat counts only if an earlier one, which is still open, could match the same characters.
local function competing_repeats(pattern)
  for _, any_character in ipairs { "%%%%", "%%b..", "%%[f%d%]()]" } do
    pattern = raw_gsub(pattern, any_character, ".")
  end
  pattern = raw_gsub(pattern, "[()]", "")
  local count, open, at = 0, {}, 1
  while at <= #pattern do
    local class = raw_match(pattern, "^%[%^?.[^%]]*%]", at) or raw_match(pattern, "^%%?.", at)
    local mark = raw_match(pattern, "^[*+?-]", at + #class)
    at = at + #class + (mark and 1 or 0)
    if raw_find(class, "^[$^[%%]$") then class = "%" .. class end
    local competes = false
    for _, earlier in ipairs(open) do competes = competes or share_a_character(earlier, class) end
    if mark and (competes or count == 0) then count = count + 1 end
    if not competes and (not mark or mark == "+") then open = {} end
    open[#open + 1] = mark and class
  end
  return count
end

for _, name in ipairs { "find", "match", "gmatch", "gsub" } do
  local raw = string[name]
  string[name] = function(text, pattern, third, fourth)
    if text == nil or pattern == nil then error("string." .. name .. " needs a text and a pattern") end
    local size, source = #raw_tostring(text), raw_tostring(pattern)
    local is_plain = name == "find" and fourth
    local is_anchored = not is_plain and name ~= "gmatch" and raw_find(source, "^%^")
    local ways = is_anchored and 1.0 or 1.0 * size
    for share = 1, is_plain and 0 or competing_repeats(source) do
      ways = ways * (size + share) / (share + 1)
    end
    charge(ways * (1 + #source / 16) / 100)
    return raw(text, pattern, third, fourth)
  end
end

function xpcall(action, handler, ...)
  local results = table.pack(pcall(action, ...))
  if not results[1] then return false, handler(results[2]) end
  return table.unpack(results, 1, results.n)
end

local say = print_line
_G.print_line = nil
function print(...)
  local words = table.pack(...)
  for index = 1, words.n do words[index] = tostring(words[index]) end
  say(table.concat(words, " "))
end

-- `state` is always the same table, so that a script may keep a local for it.
local state = {}
_G.state = state

local function replace_state(content)
  if type(content) ~= "table" then error("state must be a table") end
  if content == state then return end
  for map in raw_next, scratch do scratch[map] = nil end
  for key in raw_next, state do state[key] = nil end
  for key, value in raw_next, content do state[key] = value end
end

-- Each script has globals of its own, which it can set only while it loads.
local shared, globals = _G, {}

local function environment(script)
  local own, frozen, proxy = raw_setmetatable({}, { __index = shared }), false, {}
  own._G = proxy
  globals[script] = own
  raw_setmetatable(proxy, {
    __metatable = false,
    __index = own,
    __newindex = function(_, name, value)
      if name == "state" then return replace_state(value) end
      if frozen then
        error("a save would lose the global '" .. tostring(name) .. "'; make it local, or keep it in state")
      end
      own[name] = value
    end,
  })
  return proxy, function() frozen = true end
end

return {
  state = state, scratch = scratch, globals = globals, replace_state = replace_state, environment = environment,
}
