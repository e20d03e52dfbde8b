-- Many short, mixed jobs on data made from the seed arg[1], so that the
-- interpreter, its compiler, its libraries and its collector are all hot.

local seed = tonumber(arg[1])
local function random(n)
  seed = (seed * 1103515245 + 12345) % 2147483648
  return (seed >> 8) % n + 1
end

local function word()
  local letters = {}
  for i = 1, 2 + random(6) do letters[i] = string.char(96 + random(26)) end
  return table.concat(letters)
end

local Point = {}
Point.__index = Point
local function point(x, y) return setmetatable({ x = x, y = y }, Point) end
Point.__add = function(a, b) return point(a.x + b.x, a.y + b.y) end
function Point:length() return math.sqrt(self.x * self.x + self.y * self.y) end

local function tree(depth)
  if depth == 0 then return { word() } end
  return { left = tree(depth - 1), right = tree(random(depth) - 1) }
end
local function size(node)
  return node[1] and #node[1] or size(node.left) + size(node.right)
end

local jobs = {
  function()
    local list = {}
    for i = 1, 8 + random(8) do list[i] = random(1000) end
    table.sort(list, function(a, b) return a > b end)
    return table.remove(list, 2)
  end,
  function()
    local counts, n = {}, 0
    for w in (word() .. " " .. word() .. ", " .. word()):gmatch("%a+") do
      counts[w] = (counts[w] or 0) + 1
    end
    for w, count in pairs(counts) do n = n + count * #w:upper():gsub("[AEIOU]", "<%0>") end
    return n
  end,
  function()
    local sum = point(0, 0)
    for _ = 1, random(10) do sum = sum + point(random(9) / 2, random(9)) end
    return math.floor(sum:length())
  end,
  function()
    local text = "local t = {} for i = 1, %d do if i %% 2 == 0 then t[#t + 1] = '%s' end end return #t"
    return load(text:format(random(9), word()))()
  end,
  function() return size(tree(2 + random(2))) end,
  function()
    local next_value = coroutine.wrap(function()
      for i = 1, 4 do coroutine.yield(i * random(5)) end
    end)
    local _, message = pcall(error, word())
    return next_value() + next_value() + #message
  end,
}

local total = 0
for _ = 1, 1500 do total = (total * 3 + jobs[random(#jobs)]()) % 1000003 end
print(total)
